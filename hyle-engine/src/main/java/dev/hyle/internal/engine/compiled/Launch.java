package dev.hyle.internal.engine.compiled;

import dev.hyle.internal.codegen.graph.Buffer;
import dev.hyle.internal.codegen.graph.Param;
import dev.hyle.internal.codegen.kernel.KernelCode;
import dev.hyle.internal.codegen.plan.Read;
import dev.hyle.internal.codegen.plan.Stage;
import java.util.List;

/** A map's kernel with its operands and parameters, for one worker. */
final class Launch {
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

    private final Dispatch dispatch;
    private long version = -1;

    Launch(Worker worker, Stage stage, KernelCode code, boolean specialised) {
        prologue = new Pieces(worker.build, code.prologue());
        apart = new Pieces(worker.build, code.body());
        together = code.bodyInPlace().isEmpty() ? apart : new Pieces(worker.build, code.bodyInPlace());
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
        dispatch = new Dispatch(worker, code, apart, arrays, offsets, scalars, specialised);
    }

    boolean allowsInPlace(int write) {
        return inPlace[write];
    }

    /** Whether nearly all its work is done by vector code, as of the latest {@link #bind}. */
    boolean usesVectors() {
        return dispatch.usesVectors();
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
            if (version >= 0) {
                dispatch.swept(clock.version() - version);
            }
            version = clock.version();
            clock.supply(params, 0, scalars);
        }
        dispatch.use(aliased ? together : apart, stale);
        if (sliceParam >= 0) {
            scalars[sliceParam] = x;
        }
        if (stale || sliceParam >= 0) {
            prologue.runOnce(arrays, offsets, scalars);
        }
    }

    /** See {@link Dispatch#run}. */
    boolean run(int from, int to, boolean repeatable) {
        return dispatch.run(from, to, repeatable);
    }

    private void attach(int slot, Slice slice) {
        slice.listIn(arrays, slot);
        offsets[slot] = slice.offset;
    }
}
