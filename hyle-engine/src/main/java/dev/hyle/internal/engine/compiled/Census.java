package dev.hyle.internal.engine.compiled;

import dev.hyle.internal.codegen.cell.Operand;
import dev.hyle.internal.codegen.graph.Storage;
import dev.hyle.internal.codegen.survey.PhasePlan;
import dev.hyle.internal.engine.sparse.Costs;
import dev.hyle.internal.engine.store.Ids;
import dev.hyle.internal.engine.store.Rows;
import dev.hyle.internal.lang.math.Draws;
import dev.hyle.internal.lang.tree.Phase;
import java.util.Arrays;
import java.util.List;

/** A sample of a world's models, from which the cost of sparse passes is estimated before any has run. */
final class Census {
    private static final int RUNS = 256;
    private static final int RUN = 32;

    private final Build build;

    /** By phase and model id, what a position costs that is awake. */
    private final double[][] costs;

    /** By phase, what all its groups cost together. */
    private final double[] totals;

    private final double[] shares;

    /** By model id, the share of the busy runs that have that model alone. */
    private final double[] plainShares;

    private final Object ids;
    private double busyShare = 1;

    Census(Build build) {
        this.build = build;
        List<PhasePlan> phases = build.sparse().plan().phases();
        costs = new double[phases.size()][];
        totals = new double[costs.length];
        for (int i = 0; i < costs.length; i++) {
            totals[i] = Costs.ofAll(phases.get(i));
            costs[i] = Costs.byModel(build.program(), phases.get(i));
        }
        shares = new double[build.program().models().size() + 1];
        plainShares = new double[shares.length];

        ids = Storage.of(build.program(), Operand.IDS).newArray(RUN);
    }

    void take(Rows rows) {
        int positions = build.shape().positions();
        int length = Math.min(RUN, positions);
        Arrays.fill(shares, 0);
        Arrays.fill(plainShares, 0);
        busyShare = 0;

        for (int run = 0; run < RUNS; run++) {
            // Multiples of the golden ratio spread evenly, and keep step with no pattern.
            long fraction = Integer.toUnsignedLong(run * Draws.GOLDEN);
            rows.read(Operand.IDS, (int) ((fraction * (positions - length + 1)) >>> Integer.SIZE), ids, 0, length);
            boolean busy = false;
            boolean plain = true;

            for (int i = 0; i < length; i++) {
                shares[Ids.at(ids, i)] += 1.0 / RUNS / length;
                plain &= Ids.at(ids, i) == Ids.at(ids, 0);

                for (int phase = 0; phase < costs.length && !busy; phase++) {
                    busy = costs[phase][Ids.at(ids, i)] > 0;
                }
            }
            busyShare += busy ? 1.0 / RUNS : 0;
            plainShares[Ids.at(ids, 0)] += busy && plain ? 1.0 / RUNS : 0;
        }
        for (int id = 0; id < plainShares.length && busyShare > 0; id++) {
            plainShares[id] /= busyShare;
        }
    }

    /** The nanoseconds of one sparse repetition of a phase with every source awake. */
    double nanos(Phase phase) {
        double each = 0;
        for (int id = 0; id < shares.length; id++) {
            each += shares[id] * costs[phase.index()][id];
        }
        return each * build.shape().positions();
    }

    /**
     * The least share of a phase's operations that a dense pass makes a busy position pay for. Where one model lies
     * alone, it may run that model's rules and no others.
     */
    double paidShare(Phase phase) {
        double total = totals[phase.index()];
        double spared = 0;
        for (int id = 0; id < plainShares.length && total > 0; id++) {
            spared += plainShares[id] * (1 - costs[phase.index()][id] / total);
        }
        return Math.max(0, 1 - spared);
    }

    /** Roughly the share of the world that is near a model with rules. */
    double busyShare() {
        return Math.min(1, 2 * busyShare + 1.0 / RUNS);
    }

    /** The most that a sparse step can take, whatever the models. It needs no sample. */
    double mostNanos() {
        double nanos = 0;
        for (double[] byModel : costs) {
            double most = 0;
            for (double cost : byModel) {
                most = Math.max(most, cost);
            }
            nanos += most * build.shape().positions();
        }
        return nanos;
    }
}
