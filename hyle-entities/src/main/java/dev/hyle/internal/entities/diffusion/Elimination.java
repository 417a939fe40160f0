package dev.hyle.internal.entities.diffusion;

import dev.hyle.internal.entities.graph.Graph;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Factors a {@link Laplacian} by replacing each vertex in turn with edges among its neighbors.
 *
 * <p>Each pivot is a sum of weights, and nothing is ever subtracted, so the factors are accurate in every entry however
 * stiff the network. A general Cholesky routine does not promise that, and its work on a block of {@code n} vertices
 * grows as {@code n^2}. Here a vertex with many neighbors leaves only a random tree among them, which is right on
 * average: Kyng and Sachdeva's approximate elimination. Chains, rings, trees and small networks need none of that.
 */
final class Elimination {
    /** A network of up to this many vertices is factored exactly, whatever its shape. */
    private static final int SMALL = 100;

    /** A new edge this much weaker than the grounds of its ends would hardly improve an approximation. */
    private static final double FAINT = 0.01;

    private final Remainder remainder;
    private final double[] ground;
    private boolean exact;

    // Step k takes out the vertex order[k], whose neighbors and their shares lie from firstShare[k] on.
    private final int[] order;
    private final double[] pivot;
    private final int[] firstShare;
    private int[] neighbor;
    private double[] share;

    // The neighbors of the vertex in hand, each once.
    private final boolean[] listed;
    private final double[] weightTo;
    private final long[] byWeight;
    private final double[] heavier;

    Elimination(Graph graph) {
        int size = graph.vertices();
        remainder = new Remainder(graph);
        ground = new double[size];
        order = new int[size];
        pivot = new double[size];
        firstShare = new int[size + 1];
        neighbor = new int[graph.edges() + 1];
        share = new double[neighbor.length];
        listed = new boolean[size];
        weightTo = new double[size];
        byWeight = new long[size];
        heavier = new double[size + 1];
    }

    boolean isExact() {
        return exact;
    }

    void factor(double[] grounds, double[] weights) {
        System.arraycopy(grounds, 0, ground, 0, ground.length);
        remainder.restore(weights);
        exact = true;
        SplittableRandom random = new SplittableRandom(1);
        for (int k = 0; k < order.length; k++) {
            int v = remainder.takeLeastJoined();
            int start = firstShare[k];
            int end = gather(v, start);
            order[k] = v;
            firstShare[k + 1] = end;
            pivot[k] = ground[v];
            for (int i = start; i < end; i++) {
                pivot[k] += weightTo[neighbor[i]];
            }
            for (int i = start; i < end; i++) {
                share[i] = weightTo[neighbor[i]] / pivot[k];
                ground[neighbor[i]] += share[i] * ground[v];
            }
            if (end - start <= 3 || order.length <= SMALL) {
                joinAll(start, end);
            } else {
                exact = false;
                joinSome(start, end, pivot[k], random);
            }
            for (int i = start; i < end; i++) {
                listed[neighbor[i]] = false;
                remainder.requeue(neighbor[i]);
            }
        }
    }

    /** Lists a vertex's neighbors from a place on, cuts its edges, and returns where the list ends. */
    private int gather(int v, int start) {
        int end = start;
        for (int arc = remainder.endArc(v) - 1; arc >= remainder.firstArc(v); arc--) {
            double weight = remainder.cut(arc);
            int w = remainder.head(arc);
            if (weight > 0 && listed[w]) {
                weightTo[w] += weight;
            } else if (weight > 0) {
                if (end == neighbor.length) {
                    neighbor = Arrays.copyOf(neighbor, 2 * end);
                    share = Arrays.copyOf(share, 2 * end);
                }
                listed[w] = true;
                weightTo[w] = weight;
                neighbor[end++] = w;
            }
        }
        return end;
    }

    private void joinAll(int start, int end) {
        for (int i = start; i < end; i++) {
            for (int j = i + 1; j < end; j++) {
                remainder.join(neighbor[i], neighbor[j], share[i] * weightTo[neighbor[j]]);
            }
        }
    }

    /** Joins each neighbor to one heavier one, drawn by weight, with all that its edges to the heavier would weigh. */
    private void joinSome(int start, int end, double total, SplittableRandom random) {
        int count = end - start;
        for (int i = 0; i < count; i++) {
            // The high half of a positive double sorts as the double does, and the low half can hold its vertex.
            int w = neighbor[start + i];
            byWeight[i] = (Double.doubleToRawLongBits(weightTo[w]) & (-1L << Integer.SIZE)) | w;
        }
        Arrays.sort(byWeight, 0, count);
        heavier[0] = 0;
        for (int i = 0; i < count; i++) {
            heavier[i + 1] = heavier[i] + weightTo[(int) byWeight[count - 1 - i]];
        }
        for (int rest = count - 1; rest > 0; rest--) {
            int a = (int) byWeight[count - 1 - rest];
            int at = Arrays.binarySearch(heavier, 1, rest, random.nextDouble() * heavier[rest]);
            int b = (int) byWeight[count - (at < 0 ? -at - 1 : at)];
            double weight = weightTo[a] * (heavier[rest] / total);
            if (weight > FAINT * Math.min(ground[a], ground[b])) {
                remainder.join(a, b, weight);
            }
        }
    }

    /** Replaces loads by the solution of the factored system. */
    void solve(double[] x) {
        for (int k = 0; k < order.length; k++) {
            double load = x[order[k]];
            for (int i = firstShare[k]; i < firstShare[k + 1]; i++) {
                x[neighbor[i]] += share[i] * load;
            }
        }
        for (int k = order.length - 1; k >= 0; k--) {
            double sum = pivot[k] > 0 ? x[order[k]] / pivot[k] : 0;
            for (int i = firstShare[k]; i < firstShare[k + 1]; i++) {
                sum += share[i] * x[neighbor[i]];
            }
            x[order[k]] = sum;
        }
    }
}
