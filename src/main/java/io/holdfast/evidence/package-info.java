/**
 * What the readers found in each file, before any merging: observations, warnings and unused parts.
 * Readers produce it and derive consumes it. Start at Observation and ClusterEvidence.
 */
package io.holdfast.evidence;
