package dev.hyle.internal.engine.compiled;

import dev.hyle.internal.codegen.graph.Buffer;
import dev.hyle.internal.codegen.graph.IdSet;
import dev.hyle.internal.codegen.graph.Layout;
import dev.hyle.internal.codegen.graph.Param;
import dev.hyle.internal.codegen.kernel.KernelCode;
import dev.hyle.internal.codegen.plan.OrderedPass.Point;
import dev.hyle.internal.lang.tree.Offset;
import java.util.List;
import java.util.stream.IntStream;

/** Evaluates a compiled guard or block for one source and destination at a time. */
final class PointRunner {
    private final Worker worker;
    private final Layout layout;
    private final Spot near;
    private final List<Offset> destinations;
    private final Pieces pieces;
    private final Param[] params;
    private final int[] results;

    /** The parameters that differ from one source to the next. */
    private final int[] local;

    private final Object[] arrays = new Object[KernelCode.FIRST_READ];
    private final int[] offsets = new int[KernelCode.FIRST_READ];

    /** Scalars for each destination, since its random keys are dear to make, and the clock that they were made for. */
    private final int[][] scalars;

    private final long[] versions;
    private int latest;

    PointRunner(Worker worker, Point point, List<Offset> destinations) {
        this.worker = worker;
        this.destinations = destinations;
        layout = worker.build.blueprint.layout();
        near = new Spot(layout);
        KernelCode code = worker.build.code(point);
        pieces = new Pieces(worker.build, code.prologue());
        params = code.params().toArray(new Param[0]);
        results = IntStream.range(0, point.values().size()).map(code::result).toArray();
        local = IntStream.range(0, params.length)
                .filter(i -> params[i] instanceof Param.Cell
                        || params[i] instanceof Param.DestinationCell
                        || params[i] instanceof Param.DestinationOffset
                        || params[i] instanceof Param.SliceIndex)
                .toArray();
        scalars = new int[Math.max(1, destinations.size())][0];
        versions = new long[scalars.length];
        worker.lendScratch(code, arrays);
    }

    /** Evaluates for a source and its k-th destination, and tells whether every check held. */
    boolean run(Clock clock, Spot source, int k, Spot destination) {
        if (versions[k] != clock.version()) {
            versions[k] = clock.version();
            scalars[k] = scalars[k].length == params.length ? scalars[k] : new int[params.length];
            clock.supply(params, k, scalars[k]);
        }
        int[] values = scalars[k];
        for (int i : local) {
            if (params[i] instanceof Param.Cell cell) {
                values[i] = read(cell.buffer(), source, cell.offset());
            } else if (params[i] instanceof Param.DestinationCell cell) {
                values[i] = worker.lattice.table(cell.buffer())[destination.x].get(destination.cell);
            } else if (params[i] instanceof Param.DestinationOffset offset) {
                values[i] = destinations.get(k).along(offset.worldAxis());
            } else {
                values[i] = source.x;
            }
        }
        latest = k;
        return pieces.runOnce(arrays, offsets, values);
    }

    /** The bits of a value of the latest run. */
    int result(int index) {
        return scalars[latest][results[index]];
    }

    private int read(Buffer buffer, Spot source, Offset offset) {
        if (buffer.role() == Buffer.Role.TABLE) {
            return worker.build.blueprint.buffers().tableValue(buffer, layout, source.cell);
        }
        if (!near.moveTo(source, offset)) {
            return buffer.role() == Buffer.Role.IDS ? IdSet.OUTSIDE : 0;
        }
        return worker.lattice.table(buffer)[near.x].get(near.cell);
    }
}
