/**
 * Turns Kubernetes events into the changes that operators report, CSV events, node steps and pod
 * steps. Start at {@link Events}. The readers of logs, monitors and pastes use the same parsers of
 * messages.
 */
package io.holdfast.read.events;
