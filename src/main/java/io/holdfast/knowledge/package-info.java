/**
 * Facts about OpenShift, loaded from the YAML files in {@code invariants/knowledge} into records.
 * Start at {@link OpenShiftKnowledge}.
 */
package io.holdfast.knowledge;
