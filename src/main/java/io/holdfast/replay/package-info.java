/**
 * Takes a recording and a {@link WhatIf}, and returns the recording as it would have been, with the
 * effect on each episode. Start at {@link ReplayResult#of}.
 */
package io.holdfast.replay;
