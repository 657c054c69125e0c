/**
 * Takes the recorded histories and adds the derived signals and windows, one DerivationStep for
 * each. Start at Derivation, which lists the steps and checks their order.
 */
package io.holdfast.derive.signals;
