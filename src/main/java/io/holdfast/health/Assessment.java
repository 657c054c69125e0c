package io.holdfast.health;

import io.holdfast.rules.KindDeclaration.Level;

/**
 * An object's health at one instant.
 *
 * @param signal the signal that shows it
 */
record Assessment(Level level, String signal) {}
