package dev.hyle.internal.engine.compiled;

import dev.hyle.internal.codegen.graph.IdSet;
import java.util.stream.IntStream;

/** A set of models with byte ids, as runs of ids, for finding the cells of a slice that have another. */
final class IdRuns {
    private final IdSet models;
    private final Geometry geometry;

    /** The first id of each run, and the id after its last. */
    private final int[] edges;

    IdRuns(IdSet models, Geometry geometry) {
        this.models = models;
        this.geometry = geometry;
        edges = IntStream.rangeClosed(0, Byte.MAX_VALUE + 1)
                .filter(id -> models.has(id) != models.has(id - 1))
                .toArray();
    }

    /** Makes a set the cells with another model, and returns how many it had to look at. */
    int others(Slice ids, CellSet into) {
        into.clear();
        Outline outline = Outline.of(ids, geometry);
        if (outline.background == IdSet.OUTSIDE) {
            return 0;
        }
        int area = geometry.area();
        boolean boxed = models.has(outline.background);
        int start = boxed ? outline.top * geometry.layout().columns() : 0;
        int end = boxed ? outline.bottom * geometry.layout().columns() : area;
        for (int first = start & -Long.SIZE; first < end; first += Long.SIZE) {
            long bits = -1;
            for (int i = 0; i < edges.length; i += 2) {
                bits ^= Marks.between(ids, edges[i], edges[i + 1], first, area);
            }
            into.put(first, bits & (-1L >>> Math.max(0, first + Long.SIZE - area)));
        }
        return end - start;
    }
}
