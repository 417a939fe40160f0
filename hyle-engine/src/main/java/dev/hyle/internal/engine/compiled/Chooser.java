package dev.hyle.internal.engine.compiled;

import dev.hyle.internal.codegen.graph.Storage;
import dev.hyle.internal.engine.Moment;
import dev.hyle.internal.engine.dense.DenseWorld;
import dev.hyle.internal.engine.dense.Mixture;
import dev.hyle.internal.engine.store.Rows;
import dev.hyle.internal.engine.tuning.Shortcut;
import dev.hyle.internal.engine.tuning.Threshold;
import dev.hyle.internal.engine.tuning.Tuning;
import dev.hyle.internal.lang.tree.Expr;
import dev.hyle.internal.lang.tree.Fill;
import dev.hyle.internal.lang.tree.Model;
import dev.hyle.internal.lang.tree.Phase;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the path of each phase as the run goes, by models of their costs: sparse passes by the sources that are awake,
 * and dense ones by the size of the world. No choice changes a result.
 */
final class Chooser {
    /** Sparse repetitions before their cost is known: the first wakes every source. */
    private static final int PROBE = 2;

    /** What moving a byte of the state between the grid and the slices takes. */
    private static final double NANOS_PER_BYTE_MOVED = 0.5;

    /** What it takes to compare, save and copy a byte that a dense pass has staged for the grid. */
    private static final double NANOS_PER_BYTE_ADOPTED = 0.12;

    /** What noting a position as written adds to that. */
    private static final double NANOS_PER_POSITION_ADOPTED = 0.7;

    /** Copying a phase's buffers in and out, with adopting them, costs this many times what adopting alone does. */
    private static final double STAGING_PER_ADOPTING = 2;

    /** How many times as many sources are awake as have changed. */
    private static final double WOKEN_PER_CHANGE = 2;

    /** The least that an operation of a phase's trees costs a position in a dense pass, in vectors and without. */
    private static final double VECTOR_OPERATION_NANOS = 0.012;

    private static final double SCALAR_OPERATION_NANOS = 0.1;

    /** So many operations add as much again to {@link Threshold#LOWERING_NANOS}. */
    private static final double OPERATIONS_PER_LOWERING = 250;

    /** What is known of one phase. Times are for one repetition, but for the two that add up. */
    private static final class History {
        boolean dense;
        int sparseRuns;
        double sparseNanos;
        double denseNanos;
        double unreportedSparse;
        double denseSinceProbe;
    }

    private final Build build;
    private final Accelerator accelerator;
    private final Tuning tuning;
    private final List<Phase> phases;

    /** Each phase in a list of its own. */
    private final List<List<Phase>> alone = new ArrayList<>();

    private final History[] histories;
    private final double positions;
    private final double moveNanos;
    private @Nullable Census census;

    private double sinceReview = Double.POSITIVE_INFINITY;
    private long stepsSoFar;
    private long nextLook;
    private boolean inSlices;
    private double nanosPerHeldStep;
    private double heldNanos;

    /** Doubles each time that the state leaves the slices, so that wrong guesses cost a shrinking share. */
    private double stubbornness = 0.125;

    Chooser(Build build, Accelerator accelerator, Tuning tuning) {
        this.build = build;
        this.accelerator = accelerator;
        this.tuning = tuning;
        phases = build.program().phases();
        histories = new History[phases.size()];
        for (int i = 0; i < histories.length; i++) {
            histories[i] = new History();
            alone.add(List.of(phases.get(i)));
        }
        positions = build.shape().positions();
        moveNanos = NANOS_PER_BYTE_MOVED * (double) Memory.of(build, true).state() * positions;
    }

    /** Before the fills of a large world that may be dense all through, has its dense passes prepared meanwhile. */
    void foresee() {
        if (moveNanos / NANOS_PER_BYTE_MOVED < (double) tuning.get(Threshold.FORESEEN_BYTES) || !build.allDense()) {
            return;
        }
        double most = census().mostNanos();
        if (!worthLowering(phases, most, DenseWorld.FORESEEN_STEPS * most)) {
            return;
        }
        Mixture expected = Mixture.THOROUGH;
        for (Fill fill : build.program().fills()) {
            boolean everywhere = fill.on() == null
                    && fill.pick() == null
                    && fill.guard() instanceof Expr.Literal guard
                    && guard.bits() == 1;
            expected = everywhere && fill.model() > Model.EMPTY ? Mixture.allOf(fill.model()) : expected;
        }
        accelerator.get().foresee(expected);
    }

    /** Whether the latest census found rules to run nearly everywhere. */
    boolean foundWorldBusy() {
        return census().busyShare() >= 1;
    }

    boolean isDense(Phase phase) {
        History history = histories[phase.index()];
        return history.dense && history.sparseRuns >= PROBE;
    }

    void ranSparse(Phase phase, double nanos) {
        History history = histories[phase.index()];
        history.sparseRuns = Math.min(PROBE, history.sparseRuns + 1);
        history.sparseNanos = nanos;
        history.unreportedSparse += nanos;
        sinceReview += nanos;
    }

    void ranDense(Phase phase) {
        History history = histories[phase.index()];
        history.denseSinceProbe += history.denseNanos;
        sinceReview += history.denseNanos;
    }

    void stepped(int steps) {
        stepsSoFar += steps;
        sinceReview += inSlices ? steps * nanosPerHeldStep : 0;
        heldNanos += inSlices ? steps * nanosPerHeldStep : 0;
    }

    /** Whether the first steps have just shown what sparse passes cost, so that an epoch should end now. */
    boolean wantsReview() {
        return stepsSoFar == PROBE;
    }

    /**
     * Reviews the paths if enough work has been done since the last time.
     *
     * @param asked the steps that the host is waiting for
     * @return whether the state should be in the slices for the next epoch
     */
    boolean review(Rows rows, Moment moment, long asked) {
        boolean mayHold = true;
        for (int i = 0; i < histories.length && !build.program().events().isEmpty(); i++) {
            boolean heard = isHeard(phases.get(i), moment);
            histories[i].dense &= !heard;
            mayHold &= !heard;
        }
        if (sinceReview >= tuning.get(Threshold.REVIEW_NANOS) || (inSlices && !mayHold)) {
            sinceReview = 0;
            boolean hold = inSlices ? mayHold && !hasCalmed(rows) : reviewGrid(rows, moment, asked, mayHold);
            for (int i = 0; i < histories.length && hold != inSlices; i++) {
                histories[i] = new History();
            }
            inSlices = hold;
        }
        return inSlices;
    }

    private boolean reviewGrid(Rows rows, Moment moment, long asked, boolean mayHold) {
        boolean fresh = stepsSoFar == 0;
        boolean sampled = fresh
                && (build.shape().positions() > tuning.get(Threshold.PROBED_POSITIONS)
                        || census().mostNanos() > (double) tuning.get(Threshold.PROBED_STEP_NANOS));
        if (sampled) {
            census().take(rows);
        }
        double perStep = 0;
        double spent = 0;
        boolean measured = true;
        for (int i = 0; i < histories.length; i++) {
            Phase phase = phases.get(i);
            if (sampled) {
                histories[i].sparseNanos = census().nanos(phase);
            }
            measured &= histories[i].sparseRuns >= PROBE || phase.every() > 1;
            perStep += perStep(phase, histories[i].sparseNanos);
            spent += build.spend(phase, histories[i].unreportedSparse);
            histories[i].unreportedSparse = 0;
        }
        boolean cramped = fresh && !sparseFits();
        // If earlier simulations have gone dense, a wrong guess now costs about as little as a probe would.
        boolean lowered = !phases.isEmpty() && build.isLowered(phases.get(0));
        boolean guesses = fresh
                && (perStep > (double) tuning.get(Threshold.PROBED_STEP_NANOS) || cramped || (sampled && lowered));
        if (!measured && !guesses) {
            sinceReview = Double.POSITIVE_INFINITY;
            return false;
        }
        double horizon = (double) asked + (double) stepsSoFar;
        double work = spent + perStep * (double) asked;
        boolean large = cramped || work >= (double) tuning.get(Threshold.LOWERING_NANOS) || lowered;
        if (large && !sampled && build.allDense()) {
            census().take(rows);
        }
        if (large && mayHold && build.allDense() && (cramped || worthLowering(phases, perStep, work))) {
            if (foundWorldBusy() && stepsSoFar >= nextLook) {
                accelerator.get().lookAt(rows);
                nextLook = 2 * stepsSoFar + 1;
            }
            if (cramped || !isHeldBack()) {
                return cramped || slicesPay(perStep, horizon, spent);
            }
        }
        for (int i = 0; i < histories.length && large; i++) {
            reviewPhase(phases.get(i), moment, asked, horizon);
        }
        return false;
    }

    /**
     * Whether some phases could be quicker as dense passes, and by enough to pay for making those. It judges by their
     * trees alone, since lowering a phase just to find that out would slow a short run a good deal.
     *
     * @param sparse what they take for each step on the sparse path
     * @param work what they have taken there so far, with what they will in the steps asked for
     */
    private boolean worthLowering(List<Phase> some, double sparse, double work) {
        double dense = 0;
        double operations = 0;
        boolean lowered = true;
        double each = accelerator.usesVectors() ? VECTOR_OPERATION_NANOS : SCALAR_OPERATION_NANOS;
        for (int i = 0; i < some.size(); i++) {
            Phase phase = some.get(i);
            dense += perStep(phase, each * (double) build.operations(phase) * census().paidShare(phase) * positions);
            operations += (double) build.operations(phase);
            lowered &= build.isLowered(phase);
        }
        if (lowered) {
            return true;
        }
        double cost = (double) tuning.get(Threshold.LOWERING_NANOS) * (1 + operations / OPERATIONS_PER_LOWERING);
        dense *= census().busyShare();
        if (!beats(dense, sparse) || (cost > 0 && work * (1 - dense / sparse) < cost)) {
            return false;
        }
        some.forEach(build::noteLowered);
        return true;
    }

    /** Whether the phases that are better off sparse would lose more in the slices than the others lose by staging. */
    private boolean isHeldBack() {
        double cells = positions * census().busyShare();
        double lost = 0;
        for (int i = 0; i < histories.length; i++) {
            Phase phase = phases.get(i);
            double dense = cells * accelerator.get().nanos(phase, true, true);
            double sparse = histories[i].sparseNanos;
            lost += perStep(
                    phase,
                    beats(dense, sparse) ? -STAGING_PER_ADOPTING * adopting(phase) : Math.max(0, dense - sparse));
        }
        return lost > 0;
    }

    /** What it takes the grid to adopt the results of one dense repetition. */
    private double adopting(Phase phase) {
        double nanos = NANOS_PER_POSITION_ADOPTED * positions;
        BitSet written = build.sparse().plan().phases().get(phase.index()).access().written;
        for (int buffer = written.nextSetBit(0); buffer >= 0; buffer = written.nextSetBit(buffer + 1)) {
            nanos +=
                    NANOS_PER_BYTE_ADOPTED * Storage.of(build.program(), buffer).bytes() * positions;
        }
        return nanos;
    }

    /** Whether the whole step should move to the slices. If warm code would pay, asks for that. */
    private boolean slicesPay(double sparse, double horizon, double spent) {
        DenseWorld dense = accelerator.get();

        double cells = positions * census().busyShare();
        double now = 0;
        double warm = 0;
        for (int i = 0; i < histories.length; i++) {
            now += perStep(phases.get(i), cells * dense.nanos(phases.get(i), false, true));
            warm += perStep(phases.get(i), cells * dense.nanos(phases.get(i), true, true));
        }
        boolean moves =
                beats(now, sparse) && (share(Threshold.DENSE_PERCENT) * sparse - now) * horizon + spent > moveNanos;
        double cold = moves ? now : sparse;
        if (beats(warm, cold)) {
            dense.offer(phases, true, (1 - warm / cold) * Math.max(spent * cold / sparse, cold * horizon));
        }

        if (moves) {
            nanosPerHeldStep = now;
            heldNanos = 0;
        }
        return moves;
    }

    private void reviewPhase(Phase phase, Moment moment, long asked, double horizon) {
        History history = histories[phase.index()];
        double sparse = history.sparseNanos;
        double spent = build.spend(phase, 0);
        double work = spent + perStep(phase, sparse) * (double) asked;
        if (build.whyNotDense(phase) != null || isHeard(phase, moment)) {
            return;
        }
        // Staging alone may cost more than the sparse passes do, and then the phase need not be lowered.
        double adopting = adopting(phase);
        if (!beats(2 * adopting, sparse) || !worthLowering(alone.get(phase.index()), perStep(phase, sparse), work)) {
            history.dense = false;
            return;
        }
        DenseWorld dense = accelerator.get();
        double warm = adopting + positions * dense.nanos(phase, true, false);
        if (beats(warm, sparse)) {
            dense.offer(
                    alone.get(phase.index()),
                    false,
                    (1 - warm / sparse) * Math.max(spent, perStep(phase, sparse) * horizon));
        }
        history.denseNanos = adopting + positions * dense.nanos(phase, false, false);
        history.dense = beats(history.denseNanos, sparse);
        if (stepsSoFar == 0 && history.dense) {
            history.sparseRuns = PROBE;
        } else if (history.dense
                && history.denseSinceProbe > (double) tuning.get(Threshold.PATIENCE) * PROBE * sparse) {
            tuning.took(Shortcut.PROBED);
            history.denseSinceProbe = 0;
            history.sparseRuns = 0;
        }
    }

    /** Whether so little changes any more that the state should go back to the grid. */
    private boolean hasCalmed(Rows rows) {
        DenseWorld dense = accelerator.get();
        census().take(rows);
        double allAwake = 0;
        nanosPerHeldStep = 0;
        for (int i = 0; i < histories.length; i++) {
            allAwake += perStep(phases.get(i), census().nanos(phases.get(i)));
            nanosPerHeldStep +=
                    perStep(phases.get(i), positions * dense.busyShare() * dense.nanos(phases.get(i), true, true));
        }
        double awake = Math.min(1, WOKEN_PER_CHANGE * dense.changedShare() / Math.max(dense.busyShare(), 1e-9));
        double attempt = 2 * moveNanos + PROBE * allAwake;
        boolean calmed = awake * allAwake < share(Threshold.CALM_PERCENT) * nanosPerHeldStep
                && heldNanos >= stubbornness * (double) tuning.get(Threshold.PATIENCE) * attempt
                && sparseFits();
        stubbornness *= calmed ? 2 : 1;
        return calmed;
    }

    private boolean beats(double dense, double sparse) {
        return dense < share(Threshold.DENSE_PERCENT) * sparse;
    }

    private double share(Threshold percent) {
        return (double) tuning.get(percent) / 100;
    }

    /** Whether all that sparse passes may keep leaves most of the heap free. */
    private boolean sparseFits() {
        return Memory.of(build, true).total() < Runtime.getRuntime().maxMemory() / 2;
    }

    /** Dense passes emit nothing, so a phase whose events the host listens for stays sparse. */
    private boolean isHeard(Phase phase, Moment moment) {
        BitSet emitted = build.sparse().plan().phases().get(phase.index()).access().emitted;
        boolean heard = false;
        for (int event = emitted.nextSetBit(0); event >= 0; event = emitted.nextSetBit(event + 1)) {
            heard |= moment.events.listens(event);
        }
        return heard;
    }

    private static double perStep(Phase phase, double nanos) {
        return nanos * phase.repeat() / phase.every();
    }

    private Census census() {
        if (census == null) {
            census = new Census(build);
        }
        return census;
    }
}
