/** The vocabulary: subjects, signals, sets of time, observations and the recording. */
package io.holdfast.timeline;
