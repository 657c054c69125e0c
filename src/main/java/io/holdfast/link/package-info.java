/** Prow links: the storage behind them, and a cache of what was downloaded. */
package io.holdfast.link;
