/**
 * Turns parsed Kubernetes objects, single or in Lists or watch streams, into snapshots and changes.
 * Start at {@link ClusterObjects}. {@link ObjectReader} picks the {@link KindReader} of each kind.
 */
package io.holdfast.read.objects;
