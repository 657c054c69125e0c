/**
 * Turns the output of CI's monitor in openshift/origin (interval files, text lines, build logs,
 * JUnit) and alerts into changes, spans and coverage. Each format becomes {@link Interval}s, which
 * {@link MonitorRecords} reads: start there.
 */
package io.holdfast.read.monitor;
