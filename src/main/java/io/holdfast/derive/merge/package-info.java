/**
 * Takes the records of all sources and returns one history for each subject, in which every change
 * counts once. Records become points, and points become segments. Start at HistoryBuilder.
 */
package io.holdfast.derive.merge;
