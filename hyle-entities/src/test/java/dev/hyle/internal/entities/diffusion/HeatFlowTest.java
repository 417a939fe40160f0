package dev.hyle.internal.entities.diffusion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hyle.internal.entities.graph.Graph;
import dev.hyle.internal.entities.graph.Lattices;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeatFlowTest {
    private static HeatFlow limitedTo(double maxRate, Graph graph, double[] resistances) {
        boolean[] fixed = new boolean[graph.vertices()];
        fixed[0] = true;
        double[] maxRates = new double[graph.edges()];
        Arrays.fill(maxRates, maxRate);
        return new HeatFlow(graph, fixed, resistances, new double[graph.edges()], maxRates);
    }

    /** A limit that is never reached changes nothing, but has the network solved in the general way. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aLinearNetworkGivesTheSameBitsAndIsPreparedOnlyForNewCapacitiesOrSteps(int dimensions) {
        Random random = new Random(dimensions);
        Graph graph = Lattices.of(dimensions, 300);
        double[] resistances =
                random.doubles(graph.edges(), -9, 2).map(x -> Math.pow(10, x)).toArray();
        HeatFlow linear = limitedTo(Double.POSITIVE_INFINITY, graph, resistances);
        HeatFlow general = limitedTo(1e100, graph, resistances);
        double[] capacities = random.doubles(graph.vertices(), 1, 1000).toArray();
        capacities[0] = 0;
        for (int step = 0; step < 9; step++) {
            capacities[1] += step == 3 ? 1 : 0;
            // Every seventh vertex is a junction.
            for (int v = 0; v < capacities.length; v += v % 7 == 5 ? 2 : 1) {
                double temperature = random.nextDouble(200, 400);
                double gain = v == 0 ? 0 : random.nextInt(2) * 50;
                linear.setBody(v, capacities[v], temperature, gain);
                general.setBody(v, capacities[v], temperature, gain);
            }
            linear.solve(step < 6 ? 1 : 0.01);
            general.solve(step < 6 ? 1 : 0.01);
            assertThat(IntStream.range(0, capacities.length)
                            .filter(v -> linear.temperature(v) != general.temperature(v)))
                    .isEmpty();
            assertThat(IntStream.range(0, graph.edges()).filter(e -> linear.rate(e) != general.rate(e)))
                    .isEmpty();
        }
        assertThat(linear.preparations()).isEqualTo(3);
        assertThat(general.preparations()).isEqualTo(9);
    }
}
