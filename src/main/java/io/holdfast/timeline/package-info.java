/**
 * The value types that all other packages use: subjects, time, signals and three-valued truth.
 * Start at {@link Signal}, a value over time, and {@link Truth}, the result of a test on it.
 */
package io.holdfast.timeline;
