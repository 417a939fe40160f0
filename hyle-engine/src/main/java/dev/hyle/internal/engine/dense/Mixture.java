package dev.hyle.internal.engine.dense;

import dev.hyle.internal.codegen.graph.Storage;
import dev.hyle.internal.engine.dense.slices.Geometry;
import dev.hyle.internal.engine.dense.slices.Outline;
import dev.hyle.internal.engine.dense.slices.Slice;
import dev.hyle.internal.engine.store.Rows;
import java.util.Map;
import java.util.TreeMap;

/**
 * How a world's models lie, as far as that decides which kernels run.
 *
 * @param backgrounds the models that slices have outside their boxes, each with its share of all that lies there
 * @param mixed the share of the world that needs the general kernels
 */
public record Mixture(Map<Integer, Double> backgrounds, double mixed) {
    /** The general kernels run everywhere. */
    public static final Mixture THOROUGH = new Mixture(Map.of(), 1);

    /** The share is rounded to a multiple of one over this, so that a slight change leaves estimates as they are. */
    private static final double GRADES = 8;

    private static final int SAMPLED_SLICES = 15;
    private static final int LARGEST_SLICE = 1 << 22;

    /** One model is everywhere. */
    public static Mixture allOf(int model) {
        return new Mixture(Map.of(model, 1.0), 0);
    }

    /** Looks at some slices of a world that lives elsewhere. */
    static Mixture of(Geometry geometry, Storage ids, Rows rows) {
        if (geometry.area() > LARGEST_SLICE) {
            return THOROUGH;
        }
        int slices = geometry.layout().slices();
        int count = Math.min(SAMPLED_SLICES, slices);
        Slice slice = geometry.newBlank(ids);
        Map<Integer, Double> plain = new TreeMap<>();
        for (int i = 0; i < count; i++) {
            int x = (int) ((2L * i + 1) * slices / (2L * count));
            rows.read(0, x * geometry.area(), slice.data, slice.offset, geometry.area());
            slice.forgetOutline();
            Outline outline = Outline.of(slice, geometry);
            double cells = (double) (geometry.area() - outline.box());
            if (cells > 0) {
                plain.merge(outline.background, cells, Double::sum);
            }
        }
        double total = plain.values().stream().mapToDouble(Double::doubleValue).sum();
        plain.replaceAll((model, cells) -> cells / total);
        return new Mixture(plain, Math.rint(GRADES * (1 - total / count / geometry.area())) / GRADES);
    }
}
