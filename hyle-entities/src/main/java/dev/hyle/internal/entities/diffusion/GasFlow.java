package dev.hyle.internal.entities.diffusion;

import dev.hyle.internal.entities.graph.Graph;
import java.util.Arrays;

/**
 * Moves ideal gases through one network. In a step they first diffuse and then follow pressure, so that a long step
 * ends at equal pressure. A vertex with no volume is a junction, which passes on at once all that reaches it.
 *
 * <p>Pressure is solved as a flow of {@code pV}, which is {@code nRT}. Unlike moles, that raises the pressure of a room
 * by the same amount whether the gas that comes in is hot or cold.
 */
public final class GasFlow {
    /** The molar gas constant, in J/(mol·K). */
    public static final double R = 8.314462618;

    /** Gas with a heat capacity up to this is too little to divide by, and keeps its temperature. */
    public static final double TRACE = 1e-200;

    private static final int MOST_ROUNDS = 40;

    private final Graph graph;
    private final double[] volumes;
    private final boolean[] outdoors;
    private final double[] resistances;
    private final double[] mixings;
    private final double[] maxRates;
    private final Relaxation relaxation;

    private double[] molarHeats = new double[0];

    /** Whether the gases differ in molar heat. */
    private boolean unlike;

    /** The length of a vertex's row, which holds the moles of each gas and then one more number. */
    private int row = 1;

    /** Rows that end in a temperature, and last the length of the step. */
    private Inputs inputs;

    /** Rows that end in an amount of heat. */
    private double[] contents = new double[0];

    /** One row: what all rooms together gained in the step. */
    private double[] gained = new double[1];

    private final double[] temperatures;
    private double seconds;

    /** For each edge, the moles that pressure drives through it, and their temperature. */
    private final double[] carried;

    private final double[] carriedAt;

    /** For each room, the {@code pV} that mixing adds to what the solved flows bring. */
    private final double[] swelling;

    /**
     * @param outdoors the vertices that nothing changes, whose volume and contents are those of a sample
     * @param mixings for each edge, how fast gases diffuse, as a share of the flow into a vacuum
     */
    public GasFlow(
            Graph graph,
            double[] volumes,
            boolean[] outdoors,
            double[] resistances,
            double[] mixings,
            double[] maxRates) {
        this.graph = graph;
        this.volumes = volumes;
        this.outdoors = outdoors;
        this.resistances = resistances;
        this.mixings = mixings;
        this.maxRates = maxRates;
        relaxation = new Relaxation(graph, outdoors);
        inputs = new Inputs(volumes.length + 1);
        temperatures = new double[volumes.length];
        swelling = new double[volumes.length];
        carried = new double[graph.edges()];
        carriedAt = new double[graph.edges()];
    }

    /** Numbers the gases. If they are not those of the last step, all vertices are emptied. */
    public void setGases(double[] molarHeats) {
        if (!Arrays.equals(molarHeats, this.molarHeats)) {
            this.molarHeats = molarHeats;
            unlike = Arrays.stream(molarHeats).anyMatch(heat -> heat != molarHeats[0]);
            relaxation.gainsFeedBack = unlike;
            row = molarHeats.length + 1;
            inputs = new Inputs(volumes.length * row + 1);
        }
    }

    public void setMoles(int vertex, int gas, double moles) {
        inputs.set(vertex * row + gas, moles);
    }

    public void setTemperature(int vertex, double temperature) {
        inputs.set(last(vertex), temperature);
    }

    /** Solves a step of this length, unless it is the last one over again. Says whether it had to. */
    public boolean solve(double seconds) {
        inputs.set(volumes.length * row, seconds);
        if (!inputs.takeChange()) {
            return false;
        }
        this.seconds = seconds;
        contents = Arrays.copyOf(inputs.values, volumes.length * row);
        for (int v = 0; v < volumes.length; v++) {
            temperatures[v] = contents[last(v)];
            contents[last(v)] = heatCapacity(contents, v) * temperatures[v];
        }
        double[] before = totals();
        diffuse();
        updateTemperatures();
        followPressure();
        updateTemperatures();
        gained = totals();
        Arrays.setAll(gained, k -> gained[k] - before[k]);
        return true;
    }

    /** What a room holds after the step. */
    public double moles(int vertex, int gas) {
        return contents[vertex * row + gas];
    }

    public double temperature(int vertex) {
        return temperatures[vertex];
    }

    /** The moles that all rooms together gained from outdoors, or if negative lost. */
    public double gained(int gas) {
        return gained[gas];
    }

    public double heatGained() {
        return gained[row - 1];
    }

    /** The mol/s that pressure drove through an edge from its first end to its second. */
    public double rate(int edge) {
        return carried[edge] / seconds;
    }

    private int last(int vertex) {
        return vertex * row + row - 1;
    }

    private boolean isJunction(int v) {
        return volumes[v] == 0;
    }

    private boolean isRoom(int v) {
        return !isJunction(v) && !outdoors[v];
    }

    private double totalMoles(double[] rows, int v) {
        double moles = 0;
        for (int k = 0; k < molarHeats.length; k++) {
            moles += rows[v * row + k];
        }
        return moles;
    }

    private double heatCapacity(double[] rows, int v) {
        double capacity = 0;
        for (int k = 0; k < molarHeats.length; k++) {
            capacity += rows[v * row + k] * molarHeats[k];
        }
        return capacity;
    }

    private void updateTemperatures() {
        for (int v = 0; v < volumes.length; v++) {
            double capacity = heatCapacity(contents, v);
            if (isRoom(v) && capacity > TRACE && contents[last(v)] != capacity * temperatures[v]) {
                temperatures[v] = contents[last(v)] / capacity;
            }
        }
    }

    private double[] totals() {
        double[] totals = new double[row];
        for (int v = 0; v < volumes.length; v++) {
            for (int k = 0; k < row && !outdoors[v]; k++) {
                totals[k] += contents[v * row + k];
            }
        }
        return totals;
    }

    /** Sets each vertex's value to its pressure, and a junction's to the mean. Returns the mean temperature. */
    private double readPressures() {
        double pressures = 0;
        double kelvins = 0;
        int count = 0;
        for (int v = 0; v < volumes.length; v++) {
            if (!isJunction(v)) {
                relaxation.value[v] = totalMoles(contents, v) * R * temperatures[v] / volumes[v];
                pressures += relaxation.value[v];
                kelvins += temperatures[v];
                count++;
            }
        }
        for (int v = 0; v < volumes.length; v++) {
            if (isJunction(v)) {
                relaxation.value[v] = pressures / Math.max(1, count);
            }
        }
        return kelvins / Math.max(1, count);
    }

    /** Swaps equal numbers of moles across each edge, which evens out each gas's fraction and the heat per mole. */
    private void diffuse() {
        readPressures();
        double[] moles = new double[volumes.length];
        for (int v = 0; v < volumes.length; v++) {
            moles[v] = totalMoles(contents, v);
            relaxation.capacity[v] = outdoors[v] ? 0 : moles[v];
        }
        for (int e = 0; e < graph.edges(); e++) {
            double lower = Math.min(relaxation.value[graph.from(e)], relaxation.value[graph.to(e)]);
            relaxation.weight[e] = seconds * Math.min(maxRates[e], mixings[e] * lower / resistances[e]);
        }
        relaxation.prepare();
        for (int k = 0; k < row; k++) {
            for (int v = 0; v < volumes.length; v++) {
                relaxation.value[v] = moles[v] > 0 ? contents[v * row + k] / moles[v] : 0;
            }
            relaxation.solve();
            for (int v = 0; v < volumes.length; v++) {
                if (relaxation.capacity[v] > 0 && relaxation.next[v] != relaxation.value[v]) {
                    contents[v * row + k] = moles[v] * relaxation.next[v];
                }
            }
        }
    }

    private void followPressure() {
        double usual = readPressures();
        double[] pressure = relaxation.value;
        for (int v = 0; v < volumes.length; v++) {
            relaxation.capacity[v] = isRoom(v) ? volumes[v] : 0;
        }
        for (int e = 0; e < graph.edges(); e++) {
            int donor = pressure[graph.from(e)] >= pressure[graph.to(e)] ? graph.from(e) : graph.to(e);
            carriedAt[e] = isJunction(donor) ? usual : temperatures[donor];
        }
        double[] start = contents;
        int rounds = 0;
        do {
            relaxation.settle((conductance, limit) -> {
                contents = carry(start);
                for (int e = 0; e < conductance.length; e++) {
                    double perMole = R * carriedAt[e];
                    conductance[e] = perMole == 0 ? 0 : seconds * perMole / resistances[e];
                    limit[e] = Double.isInfinite(maxRates[e]) ? maxRates[e] : seconds * perMole * maxRates[e];
                }
            });
        } while (++rounds < MOST_ROUNDS && unlike && allowForSwelling(rounds < 4 ? 1 : 0.5));
        Arrays.fill(relaxation.gain, 0);
    }

    /**
     * Gases that differ in both temperature and molar heat do not keep their {@code pV} when they mix. This tells the
     * solver of the difference, lest it overshoot, and says whether to solve again. Whole steps settle the usual
     * case at once, and half steps the extreme one.
     */
    private boolean allowForSwelling(double step) {
        double flow = Arrays.stream(relaxation.moved).map(Math::abs).max().orElse(0);
        boolean settled = true;
        for (int v = 0; v < volumes.length; v++) {
            settled &= Math.abs(swelling[v] - relaxation.gain[v])
                    <= 1e-7 * flow + 1e-12 * relaxation.capacity[v] * relaxation.value[v];
            relaxation.gain[v] += step * (swelling[v] - relaxation.gain[v]);
        }
        return !settled;
    }

    /** The {@code pV} of a vertex's gas once it is mixed. */
    private double mixed(double[] rows, int v) {
        double heatCapacity = heatCapacity(rows, v);
        return heatCapacity > 0 ? R * rows[last(v)] * (totalMoles(rows, v) / heatCapacity) : 0;
    }

    /**
     * What each vertex holds after the solved flows. Downstream, a vertex mixes what it gets with what it has, and
     * passes on shares of the whole.
     */
    private double[] carry(double[] start) {
        Arrays.fill(carried, 0);
        Arrays.fill(swelling, 0);
        if (Arrays.stream(relaxation.moved).allMatch(moved -> moved == 0)) {
            return start;
        }
        int[] order = downstream();
        double[] moved = withoutDeadEnds(order);
        double[] result = start.clone();
        double[] pool = new double[volumes.length];
        Arrays.setAll(pool, v -> relaxation.value[v] * volumes[v]);
        for (int v : order) {
            if (unlike && !outdoors[v]) {
                double whole = mixed(result, v);
                swelling[v] = isJunction(v) ? 0 : whole - pool[v];
                pool[v] = whole;
            }
            double out = outflow(moved, v);
            double moles = totalMoles(result, v);
            if (out == 0 || pool[v] == 0 || moles == 0) {
                continue;
            }
            double whole = outdoors[v] ? pool[v] : isJunction(v) ? out : Math.max(out, pool[v]);
            for (int arc = graph.firstArc(v); arc < graph.firstArc(v + 1); arc++) {
                double share = along(moved, arc) / whole;
                int e = graph.edge(arc);
                int w = graph.head(arc);
                if (share > 0) {
                    carried[e] = Math.copySign(share * moles, moved[e]);
                    carriedAt[e] = pool[v] / moles / R;
                    for (int k = 0; k < row && !outdoors[w]; k++) {
                        result[w * row + k] += share * result[v * row + k];
                    }
                    pool[w] += outdoors[w] ? 0 : isJunction(v) && unlike ? along(moved, arc) : share * pool[v];
                }
            }
            for (int k = 0; k < row && !outdoors[v]; k++) {
                result[v * row + k] *= 1 - out / whole;
            }
        }
        return result;
    }

    /** The vertices, each after all that feed it. Flows follow a potential, so they have no loops. */
    private int[] downstream() {
        int[] feeders = new int[volumes.length];
        for (int arc = 0; arc < graph.arcs(); arc++) {
            feeders[graph.head(arc)] += along(relaxation.moved, arc) > 0 ? 1 : 0;
        }
        // One sweep by number, which turns back only for vertices that it had to pass by, keeps neighbors together.
        int[] order = new int[volumes.length];
        for (int v = 0, i = 0, count = 0; v < volumes.length; v++) {
            if (feeders[v] == 0) {
                order[count++] = v;
            }
            for (; i < count; i++) {
                for (int arc = graph.firstArc(order[i]); arc < graph.firstArc(order[i] + 1); arc++) {
                    int w = graph.head(arc);
                    if (along(relaxation.moved, arc) > 0 && --feeders[w] == 0 && w < v) {
                        order[count++] = w;
                    }
                }
            }
        }
        return order;
    }

    /** The solved flows, less the roundings that lead into a junction and not out of it. */
    private double[] withoutDeadEnds(int[] order) {
        double[] moved = relaxation.moved.clone();
        for (int i = order.length - 1; i >= 0; i--) {
            if (isJunction(order[i]) && outflow(moved, order[i]) == 0) {
                for (int arc = graph.firstArc(order[i]); arc < graph.firstArc(order[i] + 1); arc++) {
                    moved[graph.edge(arc)] = 0;
                }
            }
        }
        return moved;
    }

    private double outflow(double[] moved, int v) {
        double out = 0;
        for (int arc = graph.firstArc(v); arc < graph.firstArc(v + 1); arc++) {
            out += along(moved, arc);
        }
        return out;
    }

    /** What goes the way of an arc, or 0 if it goes the other way. */
    private double along(double[] moved, int arc) {
        return Math.max(0, graph.direction(arc) * moved[graph.edge(arc)]);
    }
}
