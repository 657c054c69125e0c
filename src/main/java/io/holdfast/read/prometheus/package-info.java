/**
 * Turns Prometheus's samples, from the JSON of a query or from an OpenMetrics dump, into runs of
 * equal samples and into alerts. Start at {@link Metrics}.
 */
package io.holdfast.read.prometheus;
