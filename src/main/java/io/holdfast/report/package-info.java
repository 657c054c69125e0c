/** One writer per format. Text from a recording stays text in each. */
package io.holdfast.report;
