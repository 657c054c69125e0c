/**
 * Reads the lines of build logs, monitor output and operators' logs into condition changes. Start
 * at {@link LogLines}, or at {@link OperatorLogFormat} for a pod's log in a dump.
 */
package io.holdfast.read.logs;
