/**
 * Reads what a CI job says of its own failure: the steps and the tests that failed, and the child
 * runs of an aggregated job. Start at {@link JobLog} for a log, or at {@link JobJunit}.
 */
package io.holdfast.read.job;
