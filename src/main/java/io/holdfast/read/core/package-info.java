/**
 * What all readers share. A {@link FormatReader} takes one file and adds its observations, warnings
 * and unused parts to an {@link EvidenceBuilder}. Start at those two.
 */
package io.holdfast.read.core;
