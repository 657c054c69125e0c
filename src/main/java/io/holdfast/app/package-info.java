/**
 * Joins reading, deriving and judging: {@link Inputs} and options go in, and the model of a report
 * comes out. Start at {@link Checker} for one run, and at {@link Fleet} for many.
 */
package io.holdfast.app;
