package dev.hyle.internal.engine.compiled;

import dev.hyle.internal.codegen.emit.Kernel;
import dev.hyle.internal.codegen.graph.Buffer;
import dev.hyle.internal.codegen.graph.Param;
import dev.hyle.internal.codegen.kernel.KernelCode;
import dev.hyle.internal.codegen.kernel.Lanes;
import dev.hyle.internal.codegen.plan.Read;
import dev.hyle.internal.codegen.plan.Stage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A map's kernel with its operands and parameters, for one worker. */
final class Launch {
    /** Short calls get a loop compiled sooner; until then vector code allocates. */
    private static final int FIRST_CALLS = 256;

    /** A loop that gets fewer cells than this in a sweep would allocate for thousands of steps before it was compiled. */
    private static final int TRICKLE = 256;

    private final Worker worker;
    private final KernelCode code;
    private final Pieces prologue;
    private final Pieces apart;
    private final Pieces together;

    /** For each write of the kernel that {@link #together} stores in place, the read of the same buffer; else -1. */
    private final int[] partners;

    private final Param[] params;
    private final int sliceParam;
    private final int[] scalars;
    private final Object[] arrays;
    private final int[] offsets;

    /** For each of the kernel's reads and writes, which of the stage's it is; -1 for a table. */
    private final int[] reads;

    private final int[] writes;

    /** For each write of the stage, whether this kernel allows it in place. */
    private final boolean[] inPlace;

    /** The cells in a vector, or 1. */
    private final int lanes;

    private Pieces body;

    /** The vector class of each piece of the body; null for one that runs as scalar code. */
    private final @Nullable Kernel[] vectors;

    private boolean mostlyVectors;
    private int block;
    private int calls;
    private long version = -1;

    /** Whether it lately got only a trickle of the world's cells. */
    private boolean rare;

    /** The cells run since the last report, and those of this sweep that make whole vectors. */
    private long cells;

    private long sweptCells;

    /** A {@code specialised} kernel is taken to be rare until it has had its first sweep. */
    Launch(Worker worker, Stage stage, KernelCode code, boolean specialised) {
        rare = specialised && trickle(worker) > 0;
        this.worker = worker;
        this.code = code;
        prologue = new Pieces(worker.build, code.prologue());
        apart = new Pieces(worker.build, code.body());
        together = code.bodyInPlace().isEmpty() ? apart : new Pieces(worker.build, code.bodyInPlace());
        body = apart;
        partners = code.writes().stream()
                .mapToInt(
                        buffer -> code.inPlace().contains(buffer) ? code.reads().indexOf(new Read(buffer, 0)) : -1)
                .toArray();
        params = code.params().toArray(new Param[0]);
        sliceParam = code.params().indexOf(new Param.SliceIndex());
        scalars = new int[params.length];
        List<Buffer> written = stage.writes();
        reads = code.reads().stream().mapToInt(stage.reads()::indexOf).toArray();
        writes = code.writes().stream().mapToInt(written::indexOf).toArray();
        arrays = new Object[KernelCode.FIRST_READ + reads.length + writes.length];
        offsets = new int[arrays.length];
        worker.lendScratch(code, arrays);
        for (int i = 0; i < reads.length; i++) {
            Read read = code.reads().get(i);
            if (read.buffer().role() == Buffer.Role.TABLE) {
                attach(KernelCode.FIRST_READ + i, worker.build.table(read.buffer()));
            }
        }
        inPlace = new boolean[written.size()];
        for (int i = 0; i < inPlace.length; i++) {
            inPlace[i] =
                    code.inPlace().contains(written.get(i)) || !code.writes().contains(written.get(i));
        }
        int widest = 1;
        for (Loop loop : body.loops) {
            widest = Math.max(widest, loop.vectorizes() ? loop.lanes(worker.width) : 1);
        }
        lanes = widest;
        vectors = new Kernel[apart.loops.length];
    }

    boolean allowsInPlace(int write) {
        return inPlace[write];
    }

    /** Whether nearly all its work is done by vector code, as of the latest {@link #bind}. */
    boolean usesVectors() {
        return mostlyVectors;
    }

    /** Aims the kernel at a slice. */
    void bind(Clock clock, int x, Slice[] in, Slice[] out) {
        for (int i = 0; i < reads.length; i++) {
            if (reads[i] >= 0) {
                attach(KernelCode.FIRST_READ + i, in[reads[i]]);
            }
        }
        boolean aliased = true;
        for (int i = 0; i < writes.length; i++) {
            attach(KernelCode.FIRST_READ + reads.length + i, out[writes[i]]);
            aliased &= partners[i] < 0 || out[writes[i]].equals(in[reads[partners[i]]]);
        }
        boolean stale = version != clock.version();
        if (stale) {
            rare = version < 0 ? rare : sweptCells < trickle(worker) * (clock.version() - version);
            version = clock.version();
            sweptCells = 0;
            clock.supply(params, 0, scalars);
        }
        if (stale || !body.equals(aliased ? together : apart)) {
            report();
            body = aliased ? together : apart;
            link();
        }
        if (sliceParam >= 0) {
            scalars[sliceParam] = x;
        }
        if (stale || sliceParam >= 0) {
            prologue.runOnce(arrays, offsets, scalars);
        }
    }

    /**
     * Runs the cells {@code [from, to)}, and tells whether every check held.
     *
     * @param repeatable whether no output is also an input, so that a cell may be computed twice
     */
    boolean run(int from, int to, boolean repeatable) {
        cells += to - from;
        sweptCells += (to - from) & -lanes;
        int tail = (to - from) & (lanes - 1);
        if (tail == 0 || !repeatable || to - from < lanes) {
            return blocks(from, to) >= 0;
        }
        worker.tuning.took(Path.OVERLAPPED_TAIL);
        return (blocks(from, to - tail) | blocks(to - lanes, to)) >= 0;
    }

    private int blocks(int from, int to) {
        int alarm = 0;
        int start = from;
        while (start < to) {
            int end = start + Math.min(block, to - start);
            for (int slot = 0; slot < KernelCode.SCALARS; slot++) {
                offsets[slot] = -start;
            }
            boolean sampled = ++calls % Loop.CALLS_PER_SAMPLE == 0;
            for (int piece = 0; piece < vectors.length; piece++) {
                alarm |= piece(piece, sampled, start, end);
            }
            if (sampled) {
                link();
            }
            start = end;
        }
        return alarm;
    }

    private int piece(int piece, boolean sampled, int from, int to) {
        Kernel vector = vectors[piece];
        int[] table = body.tables[piece];
        int split = vector == null ? from : to - ((to - from) & (lanes - 1));
        int alarm = 0;
        if (vector != null && split > from) {
            alarm = sampled
                    ? body.loops[piece].sample(worker.width, arrays, offsets, scalars, table, from, split)
                    : vector.run(arrays, offsets, scalars, table, from, split);
        }
        return split < to ? alarm | body.loops[piece].kernel(0).run(arrays, offsets, scalars, table, split, to) : alarm;
    }

    /** Looks up what can change between calls: which loops are warm, their classes, and how long a call should be. */
    private void link() {
        int total = 0;
        int vectorized = 0;
        for (int piece = 0; piece < vectors.length; piece++) {
            Loop loop = body.loops[piece];
            boolean usable = lanes > 1 && loop.vectorizes() && (worker.adaptive ? loop.warm : !rare || loop.seasoned());
            vectors[piece] = usable ? loop.kernel(worker.width) : null;
            total += loop.routine.body().size();
            vectorized += usable ? loop.routine.body().size() : 0;
        }
        mostlyVectors = 8 * vectorized >= 7 * total;
        boolean seasoned = vectors.length == 1 && vectors[0] != null && body.loops[0].seasoned();
        block = vectors.length != 1 ? code.block() : seasoned ? Kernel.MOST_CELLS : FIRST_CALLS;
    }

    private static int trickle(Worker worker) {
        int positions = worker.build.blueprint.layout().grid().positions();
        return worker.tuning.worthwhile() <= 1 || positions < 16 * TRICKLE ? 0 : TRICKLE;
    }

    /** Accounts for the cells run since the last report: rarely, as threads share the counters. */
    private void report() {
        for (int piece = 0; piece < vectors.length; piece++) {
            Loop loop = body.loops[piece];
            if (worker.adaptive) {
                loop.work.addAndGet(cells * loop.routine.body().size());
            }
            if (vectors[piece] != null && cells >= lanes) {
                worker.tuning.took(loop.routine.lanes() == Lanes.NARROW ? Path.NARROW_LANES : Path.VECTOR_LOOP);
            }
        }
        if (rare && !mostlyVectors && lanes > 1 && cells >= lanes) {
            worker.tuning.took(Path.RARE_LOOP);
        }
        if (body.loops.length > 1) {
            worker.tuning.took(Path.SEVERAL_PIECES);
        }
        cells = 0;
    }

    /** Storing a reference costs a barrier of the collector's, so an unchanged one is left alone. */
    private void attach(int slot, Slice slice) {
        if (slice.data != arrays[slot]) {
            arrays[slot] = slice.data;
        }
        offsets[slot] = slice.offset;
    }
}
