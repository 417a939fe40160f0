package dev.hyle.internal.engine.dense;

import dev.hyle.internal.codegen.graph.Buffer;
import dev.hyle.internal.codegen.kernel.KernelCode;
import dev.hyle.internal.codegen.plan.Blueprint;
import dev.hyle.internal.codegen.plan.DensePass;
import dev.hyle.internal.codegen.plan.FoldWork;
import dev.hyle.internal.codegen.plan.Stage;
import dev.hyle.internal.codegen.plan.Work;
import dev.hyle.internal.engine.dense.stage.StageCode;
import dev.hyle.internal.engine.jit.Jit;
import dev.hyle.internal.engine.jit.LoopMix;
import dev.hyle.internal.engine.tuning.Threshold;
import dev.hyle.internal.engine.tuning.Tuning;
import dev.hyle.internal.lang.tree.Phase;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A rough model of what a phase's dense pass costs.
 *
 * @param loops its loops
 * @param overhead the nanoseconds for a position besides those of the loops
 */
record Estimate(LoopMix loops, double overhead) {
    /** Nanoseconds for a byte that a kernel or a route reads or writes, and for one that is copied in or out. */
    private static final double ACCESS = 0.015;

    private static final double COPY = 0.06;

    /** Nanoseconds for a task to take a slice, and for each buffer of it. */
    private static final double TASK = 60;

    private static final double HANDING_ON = 10;

    /**
     * Lowers the phase if that has not been done.
     *
     * @param held whether the slices hold the state
     */
    static Estimate of(DenseBuild build, Phase phase, boolean held, Mixture mixture, Jit jit, Tuning tuning) {
        Blueprint blueprint = build.blueprint();
        int area = blueprint.layout().area();
        DensePass plan = held
                ? blueprint.fastestStep().phases().get(phase.index())
                : Objects.requireNonNullElseGet(blueprint.shifting(phase), () -> blueprint.general(phase));
        double overhead = 0;
        for (Work work : plan.works()) {
            Set<Buffer> used = Set.copyOf(work.uses());
            overhead += ACCESS * (double) DenseProgram.bytes(used) + (TASK + HANDING_ON * used.size()) / area;
        }
        if (!held) {
            List<Buffer> copied = new ArrayList<>(SinglePasses.loaded(blueprint, plan));
            copied.addAll(SinglePasses.written(blueprint, phase));
            overhead += COPY * (double) DenseProgram.bytes(copied) + TASK * copied.size() / area;
        }
        boolean routed = held
                && blueprint.fastestStep().routings().containsKey(phase.index())
                && area >= tuning.get(Threshold.ROUTED_SLICE);
        LoopMix loops = jit.newMix();
        for (Work work : routed ? List.<Work>of() : plan.works()) {
            if (work instanceof FoldWork folding) {
                build.loops(work)
                        .forEach(loop -> loops.add(loop, folding.fold().taps().size()));
                continue;
            }
            StageCode code = build.codes().of((Stage) work);
            if (mixture.mixed() > 0) {
                add(loops, code.generalKernel(), mixture.mixed(), held);
            }
            if (mixture.mixed() < 1) {
                mixture.backgrounds()
                        .forEach((model, share) ->
                                add(loops, code.kernelOn(model), share * (1 - mixture.mixed()), held));
            }
        }
        return new Estimate(loops, overhead);
    }

    private static void add(LoopMix loops, @Nullable KernelCode kernel, double share, boolean held) {
        if (kernel == null) {
            return;
        }
        kernel.body().forEach(piece -> loops.add(piece.routine(), share));
        if (held && kernel.bodyInPlace().size() == 1) {
            // It takes over from the other body, so it adds no time. A longer one is warmed once it has been missed.
            loops.add(kernel.bodyInPlace().get(0).routine(), 0);
        }
    }
}
