/** Observations in, one recording out: merging, inference, windows, facts and derived signals. */
package io.holdfast.derive;
