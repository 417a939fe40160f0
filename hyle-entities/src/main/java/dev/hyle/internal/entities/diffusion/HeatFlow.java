package dev.hyle.internal.entities.diffusion;

import dev.hyle.internal.entities.graph.Graph;
import java.util.Arrays;

/** Conducts and radiates heat through one network. A vertex that is given no body is a junction. */
public final class HeatFlow {
    private static final double STEFAN_BOLTZMANN = 5.670374419e-8;

    private final Graph graph;
    private final double[] resistances;
    private final double[] radiances;
    private final double[] maxRates;
    private final Relaxation relaxation;
    private final boolean[] hasBody;

    /** Whether no edge radiates or has a limit, so that what each conducts does not depend on the temperatures. */
    private final boolean linear;

    /** The capacity of each vertex, and last the length of the step. */
    private final Inputs capacities;

    /** The temperature and the gain of each vertex. */
    private final Inputs states;

    /** A linear network needs no flows to find its temperatures, so they wait for a reader. */
    private boolean flowsAreKnown;

    private double seconds;

    /**
     * @param fixed the vertices whose temperature nothing changes
     * @param radiances emissivity times area for an edge that radiates, and 0 for one that conducts
     */
    public HeatFlow(Graph graph, boolean[] fixed, double[] resistances, double[] radiances, double[] maxRates) {
        this.graph = graph;
        this.resistances = resistances;
        this.radiances = radiances;
        this.maxRates = maxRates;
        relaxation = new Relaxation(graph, fixed);
        hasBody = new boolean[fixed.length];
        linear = Arrays.stream(radiances).allMatch(radiance -> radiance == 0)
                && Arrays.stream(maxRates).allMatch(Double::isInfinite);
        capacities = new Inputs(fixed.length + 1);
        states = new Inputs(2 * fixed.length);
    }

    /** Sets a body for the next step. Its gain is heat that arrives evenly during the step. */
    public void setBody(int vertex, double capacity, double temperature, double gain) {
        hasBody[vertex] = true;
        capacities.set(vertex, capacity);
        states.set(2 * vertex, temperature);
        states.set(2 * vertex + 1, gain);
    }

    /** Solves a step of this length, unless it is the last one over again. Says whether it had to. */
    public boolean solve(double seconds) {
        capacities.set(hasBody.length, seconds);
        boolean newCapacities = capacities.takeChange();
        if (!states.takeChange() && !newCapacities) {
            return false;
        }
        this.seconds = seconds;
        double sum = 0;
        int bodies = 0;
        for (int v = 0; v < hasBody.length; v++) {
            sum += states.values[2 * v];
            bodies += hasBody[v] ? 1 : 0;
        }
        for (int v = 0; v < hasBody.length; v++) {
            // Junctions get the mean temperature, as a first guess for radiation.
            relaxation.value[v] = hasBody[v] ? states.values[2 * v] : sum / Math.max(1, bodies);
            relaxation.gain[v] = states.values[2 * v + 1];
        }
        if (newCapacities) {
            System.arraycopy(capacities.values, 0, relaxation.capacity, 0, hasBody.length);
        }
        if (linear && newCapacities) {
            Arrays.setAll(relaxation.weight, e -> seconds / resistances[e]);
            relaxation.prepare();
        }
        if (linear) {
            relaxation.solve();
        } else {
            relaxation.settle(this::conduct);
        }
        flowsAreKnown = !linear;
        return true;
    }

    private void conduct(double[] conductance, double[] limit) {
        for (int e = 0; e < conductance.length; e++) {
            double a = relaxation.potential[graph.from(e)];
            double b = relaxation.potential[graph.to(e)];
            conductance[e] = radiances[e] > 0
                    ? seconds * STEFAN_BOLTZMANN * radiances[e] * (a * a + b * b) * (a + b)
                    : seconds / resistances[e];
            limit[e] = maxRates[e] * seconds;
        }
    }

    long preparations() {
        return relaxation.preparations;
    }

    /** The temperature of a body after the step. */
    public double temperature(int vertex) {
        return relaxation.next[vertex];
    }

    /** The watts that an edge carried from its first end to its second. */
    public double rate(int edge) {
        if (!flowsAreKnown) {
            relaxation.findFlows();
            flowsAreKnown = true;
        }
        return relaxation.moved[edge] / seconds;
    }
}
