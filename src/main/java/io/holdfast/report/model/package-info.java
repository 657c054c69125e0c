/**
 * What each command hands to the writers: a recording with its results, changes or statistics, in
 * no format yet. Start at {@code CheckReport}.
 */
package io.holdfast.report.model;
