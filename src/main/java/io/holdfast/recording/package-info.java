/**
 * The merged history of one cluster, which {@code derive} builds from the evidence and which rules,
 * explanations and replays read. Start at {@link Recording}.
 */
package io.holdfast.recording;
