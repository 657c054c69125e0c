/**
 * The fast path for interval files: takes their bytes, adds the common items without a JSON parser,
 * and returns the rest of the text for the parser. Start at {@link IntervalScanner}.
 */
package io.holdfast.read.monitor.scan;
