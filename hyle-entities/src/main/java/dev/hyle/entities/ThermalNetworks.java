package dev.hyle.entities;

import dev.hyle.internal.entities.diffusion.HeatFlow;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Moves heat: into and out of bodies, and between them by conduction and radiation. */
final class ThermalNetworks extends Surroundings {
    private final Mesh<Circuit> mesh;
    private final Effort effort;
    private final Prefetch prefetch = new Prefetch();

    ThermalNetworks(World world) {
        super(world.books);
        effort = world.effort;
        mesh = new Mesh<>(
                world, Resource.HEAT, link -> true, this::isHost, network -> new Circuit(network.renumbered()));
    }

    static double floor(Resource<?> resource, Temperature floor) {
        if (resource.kind != Resource.Kind.HEAT) {
            throw new IllegalArgumentException("only what takes heat has a lowest temperature, not " + resource);
        }
        return floor.si();
    }

    @Override
    Mesh<?> mesh() {
        return mesh;
    }

    @Override
    boolean isHost(Entity entity) {
        return entity.body() != null;
    }

    private Body body(Entity host) {
        return Objects.requireNonNull(host.body());
    }

    @Override
    double available(Entity host, Resource<?> resource, double floor) {
        Body body = body(host);
        double margin = Math.max(0, body.temperature() - floor);
        return body.environment != null && margin > 0 ? Double.POSITIVE_INFINITY : body.capacity() * margin;
    }

    @Override
    void take(Entity host, Resource<?> resource, double amount) {
        Body body = body(host);
        if (body.environment != null) {
            books.of(resource).exchange(amount);
        } else {
            body.setTemperature(Math.max(0, body.temperature() - amount / body.capacity()));
        }
    }

    @Override
    void put(Entity host, Resource<?> resource, double amount) {
        Body body = body(host);
        if (body.capacity() > 0) {
            body.setGain(body.gain() + amount);
        } else {
            spill(amount);
        }
    }

    @Override
    boolean spill(double amount) {
        books.of(Resource.HEAT).enter(Account.Entry.LOST, amount);
        return true;
    }

    void conduct(Roster roster, Duration dt) {
        try {
            vent(roster, Resource.HEAT, dt);
        } finally {
            // What has left its sources must arrive, even if a later source throws.
            mesh.silenceIdle();
            for (Circuit circuit : mesh.parts()) {
                circuit.step(Checks.seconds(dt));
            }
        }
    }

    /** One network, or a body that is alone. An entity with no body is a junction, which heat passes without delay. */
    private final class Circuit {
        private final Network network;

        /** The capacity of each body that is one mass, and else 0. */
        private final double[] capacities;

        /** The temperatures and gains of those masses, which they read from here. */
        private final double[] states;

        /** The other bodies. */
        private final @Nullable Body[] members;

        private final @Nullable HeatFlow flow;
        private final boolean reachesEnvironment;

        Circuit(Network network) {
            this.network = network;
            members = new Body[network.entities.size()];
            capacities = new double[members.length];
            states = new double[2 * members.length];
            boolean[] fixed = new boolean[members.length];
            boolean any = false;
            for (int v = 0; v < members.length; v++) {
                prefetch.behaviorsAt(network.entities, v);
                Body body = network.entities.get(v).body();
                ThermalMass mass = body == null ? null : body.soleMass();
                if (mass == null) {
                    members[v] = body;
                } else {
                    capacities[v] = mass.capacity;
                    mass.moveTo(states, 2 * v);
                }
                fixed[v] = body != null && body.environment != null;
                any |= fixed[v];
            }
            reachesEnvironment = any;
            flow = network.connections.isEmpty()
                    ? null
                    : new HeatFlow(
                            network.graph,
                            fixed,
                            network.ofLinks(Link::resistance),
                            network.ofLinks(link -> link.radiance),
                            network.ofLinks(link -> link.maxRate));
        }

        void step(double seconds) {
            if (flow != null) {
                conduct(flow, seconds);
                return;
            }
            Body alone = network.entities.get(0).body();
            if (alone != null && alone.capacity() > 0) {
                alone.setTemperature(alone.temperature() + alone.gain() / alone.capacity());
                alone.setGain(0);
            }
        }

        private void conduct(HeatFlow flow, double seconds) {
            for (int v = 0; v < members.length; v++) {
                prefetch.at(members, v);
                Body body = members[v];
                if (capacities[v] > 0) {
                    flow.setBody(v, capacities[v], states[2 * v], states[2 * v + 1]);
                } else if (body != null) {
                    flow.setBody(v, body.capacity(), body.temperature(), body.gain());
                }
            }
            if (flow.solve(seconds)) {
                effort.solutions++;
            }
            network.follow(Resource.HEAT, flow::rate);
            double gained = 0;
            for (int v = 0; v < members.length; v++) {
                prefetch.at(members, v);
                Body body = members[v];
                double capacity = body == null ? 0 : body.capacity();
                if (capacities[v] > 0) {
                    gained += capacities[v] * (flow.temperature(v) - states[2 * v]) - states[2 * v + 1];
                    states[2 * v] = flow.temperature(v);
                    states[2 * v + 1] = 0;
                } else if (body != null && capacity > 0) {
                    gained += capacity * (flow.temperature(v) - body.temperature()) - body.gain();
                    body.setTemperature(flow.temperature(v));
                    body.setGain(0);
                }
            }
            if (reachesEnvironment) {
                books.of(Resource.HEAT).exchange(gained);
            }
        }
    }
}
