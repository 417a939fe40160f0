package dev.hyle.internal.entities.diffusion;

import dev.hyle.internal.entities.graph.Graph;
import java.util.Arrays;

/**
 * One time step of a network in which something flows from a higher value to a lower one: heat by temperature, gas by
 * pressure. A vertex has a capacity (a junction's is 0), or is fixed at its value.
 *
 * <p>Flows follow a potential that lies between each vertex's old value and its new one: halfway where the step is
 * short against the vertex's time constant, which is accurate to second order, and at the new value where it is long.
 * Every new value is then a weighted mean of the old ones (plus gains), so nothing overshoots at any step, and steady
 * states are exact. Two bodies close their gap by the factor {@code 1 / (1 + x + x^2 / 2)}, for {@code exp(-x)}.
 */
final class Relaxation {
    /** Edges are stiff enough at this multiple of the whole capacity; past it, their flows would drown in rounding. */
    private static final double STIFFEST = 1e9;

    /** A step of this many time constants leaves such small drops that their rounding begins to show in the flows. */
    private static final double STIFF = 1e4;

    private static final double SETTLED = 1e-4;
    private static final int MOST_ROUNDS = 40;

    /** How much edges conduct, where that depends on the state. */
    @FunctionalInterface
    interface Law {
        /** From {@link #potential} and {@link #moved}, gives each edge's conductance and its limit, over the step. */
        void evaluate(double[] conductance, double[] limit);
    }

    // What the caller sets. A gain is an amount that arrives evenly during the step, at a vertex with capacity.
    final double[] capacity;
    final double[] value;
    final double[] gain;
    final double[] weight;

    /** Whether gains grow with the flows. That makes edges stiffer than they look, so long steps need a margin. */
    boolean gainsFeedBack;

    // The results. An edge's amount counts from its first end to its second.
    final double[] potential;
    final double[] next;
    final double[] moved;

    /** The calls of {@link #prepare}, by which tests see that none is needless. */
    long preparations;

    private final boolean[] fixed;
    private final Graph graph;
    private final Laplacian system;
    private final double[] lateness;
    private final double[] ground;

    /** The potentials, less the lowest value. */
    private final double[] above;

    private double lowest;
    private final double[] conductance;
    private final double[] limit;

    Relaxation(Graph graph, boolean[] fixed) {
        this.graph = graph;
        this.fixed = fixed;
        system = new Laplacian(graph);
        ground = new double[fixed.length];
        capacity = new double[fixed.length];
        value = new double[fixed.length];
        gain = new double[fixed.length];
        potential = new double[fixed.length];
        next = new double[fixed.length];
        lateness = new double[fixed.length];
        above = new double[fixed.length];
        weight = new double[graph.edges()];
        moved = new double[graph.edges()];
        conductance = new double[graph.edges()];
        limit = new double[graph.edges()];
    }

    /** Takes a step under a law: solves again until the weights suit the result, and no edge is past its limit. */
    void settle(Law law) {
        System.arraycopy(value, 0, potential, 0, value.length);
        Arrays.fill(moved, 0);
        law.evaluate(conductance, limit);
        double stiffest = stiffest();
        for (int e = 0; e < weight.length; e++) {
            weight[e] = Math.min(suited(e), stiffest);
        }
        int rounds = 0;
        do {
            prepare();
            solve();
            findFlows();
            law.evaluate(conductance, limit);
        } while (++rounds < MOST_ROUNDS && adapt(stiffest));
        for (double severity = 2; throttle(severity); severity *= 2) {
            prepare();
            solve();
            findFlows();
            law.evaluate(conductance, limit);
        }
    }

    private double suited(int e) {
        double drop = Math.abs(potential[graph.from(e)] - potential[graph.to(e)]);
        if (limit[e] == 0) {
            return 0;
        }
        return conductance[e] * drop > limit[e] ? limit[e] / drop : conductance[e];
    }

    /** Moves the weights a third of the way, as radiation's third power would make a whole move swing ever wider. */
    private boolean adapt(double stiffest) {
        boolean settled = true;
        for (int e = 0; e < weight.length && settled; e++) {
            settled = Math.abs(Math.min(suited(e), stiffest) - weight[e]) <= SETTLED * weight[e];
        }
        for (int e = 0; e < weight.length && !settled; e++) {
            double suited = Math.min(suited(e), stiffest);
            boolean limited = suited < conductance[e];
            weight[e] = limited || weight[e] < Double.MIN_NORMAL
                    ? suited
                    : weight[e] * (StrictMath.cbrt(suited) / StrictMath.cbrt(weight[e]));
        }
        return !settled;
    }

    /** Narrows the edges that carry too much. The severity grows each time, so at worst they end up shut. */
    private boolean throttle(double severity) {
        boolean any = false;
        for (int e = 0; e < weight.length; e++) {
            if (Math.abs(moved[e]) > limit[e] * (1 + 1e-12)) {
                weight[e] *= StrictMath.pow(limit[e] / Math.abs(moved[e]), severity);
                any = true;
            }
        }
        return any;
    }

    private double stiffest() {
        double total = 0;
        for (double c : capacity) {
            total += c;
        }
        return total > 0 ? STIFFEST * total : 1e100;
    }

    /** Readies {@link #solve} for the present capacities and weights. */
    void prepare() {
        preparations++;
        Arrays.fill(ground, 0);
        double stiffest = stiffest();
        Arrays.fill(lateness, 0);
        for (int e = 0; e < weight.length; e++) {
            weight[e] = Math.min(weight[e], stiffest);
            int a = graph.from(e);
            int b = graph.to(e);
            lateness[a] += stiffness(weight[e], a, b);
            lateness[b] += stiffness(weight[e], b, a);
            if (fixed[a] || fixed[b]) {
                ground[fixed[a] ? b : a] += weight[e];
            }
            system.setWeight(e, fixed[a] || fixed[b] ? 0 : weight[e]);
        }
        for (int v = 0; v < fixed.length; v++) {
            double x = lateness[v];
            lateness[v] = 1 - 1 / (2 + (gainsFeedBack ? x + x * x : x));
            system.setGround(v, fixed[v] ? 0 : ground[v] + capacity[v] / lateness[v]);
        }
    }

    /** The step over the time constant of an edge. What lies behind a junction is taken to be like this vertex. */
    private double stiffness(double w, int v, int other) {
        if (capacity[v] == 0) {
            return 0;
        }
        return w / capacity[v] + (fixed[other] ? 0 : w / capacity[capacity[other] > 0 ? other : v]);
    }

    /** Takes a linear step from the present values and gains. */
    void solve() {
        // Working above the lowest value keeps an equilibrium exactly as it is.
        lowest = Double.POSITIVE_INFINITY;
        double ceiling = 0;
        for (int v = 0; v < fixed.length; v++) {
            if (fixed[v] || capacity[v] > 0) {
                lowest = Math.min(lowest, value[v]);
                ceiling = gain[v] > 0 ? Double.POSITIVE_INFINITY : Math.max(ceiling, value[v]);
            }
        }
        lowest = Double.isInfinite(lowest) ? 0 : lowest;
        for (int v = 0; v < fixed.length; v++) {
            above[v] = capacity[v] / lateness[v] * (value[v] - lowest) + gain[v];
        }
        for (int e = 0; e < weight.length; e++) {
            if (fixed[graph.from(e)] != fixed[graph.to(e)]) {
                int held = fixed[graph.from(e)] ? graph.from(e) : graph.to(e);
                above[graph.across(e, held)] += weight[e] * (value[held] - lowest);
            }
        }
        system.solve(above);
        for (int v = 0; v < fixed.length; v++) {
            double old = value[v] - lowest;
            above[v] = fixed[v] ? old : above[v];
            potential[v] = lowest + above[v];
            double reached = lowest + Math.max(0, old + (above[v] - old) / lateness[v]);
            next[v] = capacity[v] > 0 ? Math.min(ceiling, reached) : potential[v];
        }
    }

    /** Finds what each edge moved in the last {@link #solve}. */
    void findFlows() {
        for (int e = 0; e < weight.length; e++) {
            moved[e] = weight[e] * (above[graph.from(e)] - above[graph.to(e)]);
        }
        if (Arrays.stream(lateness).anyMatch(late -> late > 1 - 1 / STIFF)) {
            sharpenFlows();
        }
    }

    /** Solves once more for what the flows leave unbalanced, which gives each potential further digits. */
    private void sharpenFlows() {
        double[] fine = new double[fixed.length];
        for (int v = 0; v < fixed.length; v++) {
            fine[v] = fixed[v] ? 0 : capacity[v] / lateness[v] * (value[v] - lowest - above[v]) + gain[v];
        }
        for (int e = 0; e < weight.length; e++) {
            fine[graph.from(e)] -= fixed[graph.from(e)] ? 0 : moved[e];
            fine[graph.to(e)] += fixed[graph.to(e)] ? 0 : moved[e];
        }
        system.solve(fine);
        // With each further part under half a unit in the last place, no flow can run uphill, and so none in a loop.
        for (int v = 0; v < fixed.length; v++) {
            double sum = above[v] + (fixed[v] ? 0 : fine[v]);
            double taken = sum - above[v];
            fine[v] = fixed[v] ? 0 : (above[v] - (sum - taken)) + (fine[v] - taken);
            above[v] = sum;
        }
        for (int e = 0; e < weight.length; e++) {
            int a = graph.from(e);
            int b = graph.to(e);
            moved[e] = weight[e] * ((above[a] - above[b]) + (fine[a] - fine[b]));
        }
    }
}
