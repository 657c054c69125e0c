/**
 * Turns a recording and its results into the lanes that both the terminal and the HTML page draw.
 * Start at {@code Chart}.
 */
package io.holdfast.report.chart;
