/**
 * A recording and a rule set go in, and a result for each rule and subject comes out. Nothing here
 * knows a file format or an operator. Start at {@link Judge}; {@link Gate} turns the results into
 * the check's outcome.
 */
package io.holdfast.judge;
