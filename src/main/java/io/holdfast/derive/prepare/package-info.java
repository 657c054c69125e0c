/**
 * Takes the evidence as it was read, and returns it with complete times and real CSV names. Refuses
 * evidence from two clusters. Start at TimeAligner.
 */
package io.holdfast.derive.prepare;
