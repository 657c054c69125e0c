/** The results of many recordings in, statistics out. */
package io.holdfast.fleet;
