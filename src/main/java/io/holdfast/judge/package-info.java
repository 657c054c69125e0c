/** A recording and rules in, results out. Nothing here knows a file format or an operator. */
package io.holdfast.judge;
