/**
 * Takes the histories and markers, and returns the upgrades and the facts of the cluster. Start at
 * Upgrades and FactFinder.
 */
package io.holdfast.derive.upgrade;
