package dev.hyle.internal.engine.compiled;

import dev.hyle.internal.codegen.graph.Buffer;
import dev.hyle.internal.codegen.graph.Storage;
import dev.hyle.internal.codegen.kernel.KernelCode;
import dev.hyle.internal.codegen.kernel.KernelCompiler;
import dev.hyle.internal.codegen.kernel.Routine;
import dev.hyle.internal.codegen.plan.Blueprint;
import dev.hyle.internal.codegen.plan.Inert;
import dev.hyle.internal.codegen.plan.MapPass;
import dev.hyle.internal.codegen.plan.OrderedPass.Point;
import dev.hyle.internal.codegen.plan.Stage;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A program compiled for one shape of world, piece by piece as it is needed. All its simulations share it. */
final class Build {
    /** Each model can bring kernels of its own. Past this many, the JIT could not keep up unless they shared classes. */
    private static final int MANY_MODELS = 24;

    final Blueprint blueprint;
    final Geometry geometry;
    final WarmUp.Account account = new WarmUp.Account();

    private final IdentityHashMap<Stage, StageCode> stages = new IdentityHashMap<>();
    private final IdentityHashMap<MapPass, Optional<Inert>> inerts = new IdentityHashMap<>();
    private final Map<Point, KernelCode> points = new ConcurrentHashMap<>();
    private final Map<Routine, Loop> loops = new ConcurrentHashMap<>();
    private final Map<Buffer, Slice> tables = new ConcurrentHashMap<>();

    Build(Blueprint blueprint) {
        this.blueprint = blueprint;
        this.geometry = Geometry.of(blueprint);
    }

    synchronized StageCode code(Stage stage) {
        return stages.computeIfAbsent(stage, unused -> new StageCode(this, stage));
    }

    /** The stages of a map share the answer. */
    synchronized @Nullable Inert inert(Stage stage) {
        return inerts.computeIfAbsent(stage.whole(), unused -> Optional.ofNullable(Inert.of(stage, blueprint)))
                .orElse(null);
    }

    KernelCode code(Point point) {
        return points.computeIfAbsent(
                point, unused -> KernelCompiler.compile(point, blueprint.layout(), blueprint.buffers()));
    }

    KernelCode compile(MapPass pass) {
        boolean generic = blueprint.program().models().size() > MANY_MODELS;
        return KernelCompiler.compile(pass, generic, blueprint.layout(), blueprint.buffers());
    }

    Loop loop(Routine routine) {
        return loops.computeIfAbsent(routine, Loop::new);
    }

    Collection<Loop> loops() {
        return loops.values();
    }

    /** The one slice of a buffer that depends only on the place within a slice. */
    Slice table(Buffer buffer) {
        return tables.computeIfAbsent(buffer, unused -> {
            Storage storage = buffer.storage();
            Slice slice = new Slice(storage, Slice.Kind.BLANK, storage.newArray(geometry.area() + Geometry.PADDING), 0);
            for (int cell = 0; cell < geometry.area(); cell++) {
                slice.set(cell, blueprint.buffers().tableValue(buffer, blueprint.layout(), cell));
            }
            return slice;
        });
    }
}
