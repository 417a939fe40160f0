package dev.hyle.internal.engine.compiled;

import dev.hyle.internal.codegen.graph.Node;
import dev.hyle.internal.codegen.graph.Storage;
import dev.hyle.internal.codegen.kernel.KernelCode;
import dev.hyle.internal.codegen.plan.Blueprint;
import dev.hyle.internal.codegen.plan.Inert;
import dev.hyle.internal.codegen.plan.MapPass;
import dev.hyle.internal.codegen.plan.Read;
import dev.hyle.internal.codegen.plan.Stage;
import dev.hyle.internal.codegen.plan.Uniform;
import dev.hyle.internal.codegen.plan.Uniform.Effect;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** The kernels of a stage: the general one, and one for each model that has been met as a background. Thread-safe. */
final class StageCode {
    /** One way to run the stage, whose kernel is compiled when it is first run. */
    final class Variant {
        /** Its background's id, or one more than any for the general way. */
        final int number;

        final Effect[] effects;

        /** For each {@link Uniform.Copy}, which of the stage's reads it copies. */
        final int[] copied;

        /** Whether it has no kernel. */
        final boolean idle;

        /** Whether it holds up to the world's ends, which makes it worth using on the smallest region. */
        final boolean everywhere;

        private final MapPass computed;
        private volatile @Nullable KernelCode code;

        private Variant(int number, Uniform uniform, boolean everywhere) {
            this.number = number;
            this.effects = uniform.effects().toArray(new Effect[0]);
            this.copied = uniform.effects().stream()
                    .mapToInt(effect ->
                            effect instanceof Uniform.Copy copy ? stage.reads().indexOf(new Read(copy.from(), 0)) : -1)
                    .toArray();
            this.idle = uniform.idle();
            this.everywhere = everywhere;
            this.computed = uniform.computed();
        }

        KernelCode code() {
            KernelCode known = code;
            if (known == null) {
                known = build.compile(computed);
                code = known;
            }
            return known;
        }
    }

    /** The models that need no kernel however they mix, and how to run among them. */
    record Sparse(Inert inert, Variant rest) {}

    /** Finding spans costs about as much as a few vector operations for each cell, and more the farther a map reaches. */
    private static final int FEWEST_SPARSE_NODES = 64;

    private static final int FARTHEST_SPARSE_REACH = 4;

    final Stage stage;
    final Variant general;

    /** Roughly the operations for each cell. */
    final int weight;

    private final Build build;
    private final AtomicReferenceArray<Variant> byBackground;

    StageCode(Build build, Stage stage) {
        this.build = build;
        this.stage = stage;
        weight = Node.inOrder(stage.part().roots()).size();
        byBackground =
                new AtomicReferenceArray<>(build.blueprint.program().models().size() + 1);
        general = new Variant(byBackground.length(), Uniform.general(stage), false);
    }

    /** Null if there are no such models, or if the map is too light for spans to pay and is not {@code eager}. */
    @Nullable
    Sparse sparse(boolean eager) {
        boolean pays = eager || stage.count() > 1 || weight >= FEWEST_SPARSE_NODES;
        boolean near = Math.max(stage.spread().y(), stage.spread().z()) <= FARTHEST_SPARSE_REACH;
        boolean possible =
                !general.idle && near && build.blueprint.buffers().ids.storage() == Storage.BYTE;
        Inert inert = pays && possible ? build.inert(stage) : null;
        return inert == null ? null : new Sparse(inert, idle(general.number, inert.rest()));
    }

    int variants() {
        return general.number + 1;
    }

    /** How to run where all positions nearby have this model; {@link #general} if there is no better way. */
    Variant on(int background) {
        Variant variant = byBackground.get(background);
        if (variant == null) {
            byBackground.compareAndSet(background, null, specialise(background));
            return byBackground.get(background);
        }
        return variant;
    }

    private Variant specialise(int background) {
        Uniform anywhere = uniform(background, false);
        if (anywhere.idle()) {
            return idle(background, anywhere);
        }
        return stage.count() == 1 ? new Variant(background, uniform(background, true), false) : general;
    }

    /** Where the whole map is idle, no later stage will read this one's results. */
    private Variant idle(int number, Uniform whole) {
        List<Effect> unspecified = Collections.nCopies(stage.writes().size(), new Uniform.Unspecified());
        return new Variant(number, stage.last() ? whole : new Uniform(unspecified, whole.computed()), true);
    }

    private Uniform uniform(int background, boolean interior) {
        Blueprint blueprint = build.blueprint;
        return Uniform.of(
                stage.whole(), background, interior, blueprint.program(), blueprint.layout(), blueprint.buffers());
    }
}
