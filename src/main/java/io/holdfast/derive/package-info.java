/**
 * Turns the evidence on one cluster into one recording, with no I/O. Start at Deriver, which uses
 * the packages prepare, coverage, merge, upgrade and signals, in that order.
 */
package io.holdfast.derive;
