/**
 * Takes the lines that {@code oc adm upgrade} and its subcommands print, and gives the snapshots
 * that the objects behind them would give. Start at {@link AdmUpgrade} and {@link UpgradeStatus}.
 */
package io.holdfast.read.adm;
