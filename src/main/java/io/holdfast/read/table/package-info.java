/**
 * Reads CSV and TSV tables of changes, exported by holdfast or written by a person, into
 * observations. Start at {@link ChangeTable}.
 */
package io.holdfast.read.table;
