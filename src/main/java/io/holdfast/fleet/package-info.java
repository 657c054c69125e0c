/**
 * Takes the results of many runs and returns a {@link Summary} of their pass rates, which {@link
 * Baseline} compares with an earlier one. Start at {@link FleetStatistics}.
 */
package io.holdfast.fleet;
