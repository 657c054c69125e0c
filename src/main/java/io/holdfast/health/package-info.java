/**
 * Takes a recording and what rule files declare of kinds, and returns the recording with the signal
 * {@code health}. Start at {@link HealthSignals}.
 */
package io.holdfast.health;
