package dev.hyle.entities;

import dev.hyle.internal.entities.flow.FairFlow;
import dev.hyle.internal.entities.flow.Role;
import java.time.Duration;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Carries one resource from sources to sinks. An entity is one vertex, so its own outlets and stores reach its inlets
 * freely; and one that is joined to nothing is a network by itself.
 */
final class CommodityNetworks {
    final Mesh<Grid> mesh;

    private final World world;
    private final Resource<?> resource;
    private final Prefetch prefetch = new Prefetch();

    CommodityNetworks(World world, Resource<?> resource) {
        this.world = world;
        this.resource = resource;
        // Thermal connections go by temperature, so for the stores of heat each entity is alone.
        mesh = new Mesh<>(world, resource, link -> resource.kind != Resource.Kind.HEAT, this::feedsItself, Grid::new);
    }

    private boolean feedsItself(Entity entity) {
        boolean gives = false;
        boolean takes = false;
        for (Behavior behavior : entity.behaviors) {
            if (isTerminal(behavior)) {
                gives |= behavior instanceof Source<?>;
                takes |= behavior instanceof Sink<?>;
            }
        }
        return gives && takes;
    }

    private boolean isTerminal(Behavior behavior) {
        return behavior.enabled
                && (behavior instanceof Source<?> || behavior instanceof Sink<?>)
                && Entity.concerns(behavior, resource);
    }

    /** A thermostat that switches a heater leaves the cables as they are. */
    void terminalsChanged(Entity entity) {
        Grid grid = mesh.standingPart(entity);
        if (grid == null) {
            mesh.touch(entity);
        } else {
            grid.listed = false;
        }
    }

    void carry(Duration dt) {
        mesh.silenceIdle();
        for (Grid grid : mesh.parts()) {
            grid.carry(dt);
        }
    }

    /** One network and its terminals. A store is in both arrays. */
    final class Grid {
        private final Network network;
        private final FairFlow solver;
        private @Nullable Source<?>[] sources = new Source<?>[0];
        private @Nullable Sink<?>[] sinks = new Sink<?>[0];

        // A terminal that is a process member is served through its row, and any other is visited.
        private int[] rows = new int[0];
        private @Nullable Behavior[] visited = new Behavior[0];

        private boolean listed;

        private Grid(Network network) {
            this.network = network;
            solver = new FairFlow(
                    network.graph, network.ofLinks(link -> link.maxRate), network.ofLinks(Link::resistance));
        }

        /** Each behavior is visited once, since in a large network it would be out of the cache for a second pass. */
        private void list() {
            int count = 0;
            int[] vertices = new int[0];
            Role[] roles = new Role[0];
            resize(0);
            for (int v = 0; v < network.entities.size(); v++) {
                prefetch.behaviorsAt(network.entities, v);
                for (Behavior behavior : network.entities.get(v).behaviors) {
                    if (isTerminal(behavior)) {
                        if (count == rows.length) {
                            resize(2 * count + network.entities.size() - v);
                            vertices = Arrays.copyOf(vertices, rows.length);
                            roles = Arrays.copyOf(roles, rows.length);
                        }
                        vertices[count] = v;
                        roles[count] = enlist(count, behavior);
                        count++;
                    }
                }
            }
            resize(count);
            solver.setTerminals(Arrays.copyOf(vertices, count), Arrays.copyOf(roles, count));
            listed = true;
        }

        private void resize(int terminals) {
            sources = Arrays.copyOf(sources, terminals);
            sinks = Arrays.copyOf(sinks, terminals);
            rows = Arrays.copyOf(rows, terminals);
            visited = Arrays.copyOf(visited, terminals);
        }

        private Role enlist(int t, Behavior terminal) {
            sources[t] = terminal instanceof Source<?> source ? source : null;
            sinks[t] = terminal instanceof Sink<?> sink ? sink : null;
            if (terminal instanceof ProcessMember<?> member) {
                rows[t] = member.row;
            } else {
                visited[t] = terminal;
            }
            return sinks[t] == null ? Role.SOURCE : sources[t] == null ? Role.CONSUMER : Role.STORE;
        }

        private void carry(Duration dt) {
            if (!listed) {
                list();
            }
            double seconds = Checks.seconds(dt);
            for (int t = 0; t < rows.length; t++) {
                prefetch.at(visited, t);
                bid(t, dt, seconds);
            }
            if (solver.solve(seconds)) {
                world.effort.solutions++;
            }
            network.follow(resource, solver::rate);
            for (int t = 0; t < rows.length; t++) {
                Source<?> source = sources[t];
                if (source != null && visited[t] != null) {
                    world.books.withdraw(source, solver.given(t));
                } else if (source != null) {
                    world.members.withdraw(rows[t], solver.given(t), source);
                }
            }
            for (int t = 0; t < rows.length; t++) {
                prefetch.at(visited, t);
                Sink<?> sink = sinks[t];
                if (sink != null && visited[t] != null) {
                    world.books.deliver(sink, solver.taken(t));
                } else if (sink != null) {
                    world.members.deliver(rows[t], solver.taken(t));
                }
            }
        }

        private void bid(int t, Duration dt, double seconds) {
            Source<?> source = sources[t];
            Sink<?> sink = sinks[t];
            if (visited[t] == null) {
                double amount = world.members.bid(rows[t], seconds);
                if (source != null) {
                    solver.offer(t, amount, world.members.priority(rows[t]));
                } else {
                    solver.demand(t, amount, world.members.priority(rows[t]));
                }
                return;
            }
            if (source != null) {
                solver.offer(t, Books.offer(source, dt), source.supplyPriority());
            }
            if (sink != null) {
                solver.demand(t, Books.demand(sink, dt), sink.priority());
            }
        }
    }
}
