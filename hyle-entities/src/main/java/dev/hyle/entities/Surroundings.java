package dev.hyle.entities;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What heat and gas have in common: sources and sinks act on a host, which is a body or a volume of air. Stores do
 * not, or they would give all that they have and take it back in every tick.
 */
abstract sealed class Surroundings permits ThermalNetworks, AtmosphereNetworks {
    private record Claim(int sink, int priority, double floor, double amount) {}

    private static final Comparator<Claim> URGENCY = Comparator.comparingInt(Claim::priority)
            .thenComparingDouble(Claim::floor)
            .reversed();

    final Books books;

    Surroundings(Books books) {
        this.books = books;
    }

    abstract Mesh<?> mesh();

    abstract boolean isHost(Entity entity);

    abstract double available(Entity host, Resource<?> resource, double floor);

    abstract void take(Entity host, Resource<?> resource, double amount);

    abstract void put(Entity host, Resource<?> resource, double amount);

    /** Deals with a source that has no host, and says whether its offer is to be taken all the same. */
    abstract boolean spill(double amount);

    /** The entity itself; failing that, the nearest hosts that its node is joined to; failing that, its room. */
    final List<Entity> hosts(Entity entity) {
        List<Entity> joined = isHost(entity) ? List.of(entity) : joinedHosts(entity);
        Entity room = entity.presentRoom();
        return joined.isEmpty() && room != null && isHost(room) ? List.of(room) : joined;
    }

    private List<Entity> joinedHosts(Entity entity) {
        Mesh.Place<?> place = entity.connections.bound() == 0 ? null : mesh().place(entity);
        return place == null ? List.of() : place.network().nearestHosts(place.vertex(), this::isHost);
    }

    /** Fills sinks from their hosts: by priority, and within one in proportion to demand. */
    final <Q extends Quantity<Q>> void draw(Roster roster, Resource<Q> resource, Duration dt) {
        List<Sink<Q>> sinks = roster.sinks(resource);
        double[] wanted = new double[sinks.size()];
        double[] got = new double[sinks.size()];
        Map<Entity, List<Claim>> claims = new TreeMap<>(Entity.BY_NAME);
        for (int i = 0; i < wanted.length; i++) {
            Sink<Q> sink = sinks.get(i);
            wanted[i] = Entity.isStore(sink) ? 0 : Books.demand(sink, dt);
            List<Entity> hosts = wanted[i] > 0 ? hosts(sink.entity()) : List.of();
            for (Entity host : hosts) {
                claims.computeIfAbsent(host, unused -> new ArrayList<>())
                        .add(new Claim(i, sink.priority(), ((Behavior) sink).floor(), wanted[i] / hosts.size()));
            }
        }
        claims.forEach((host, list) -> serve(host, resource, list, got));
        for (int i = 0; i < got.length; i++) {
            books.deliver(sinks.get(i), Math.min(got[i], wanted[i]));
        }
    }

    private void serve(Entity host, Resource<?> resource, List<Claim> claims, double[] got) {
        claims.sort(URGENCY);
        for (int start = 0, end = 0; start < claims.size(); start = end) {
            double total = 0;
            for (; end < claims.size() && URGENCY.compare(claims.get(start), claims.get(end)) == 0; end++) {
                total += claims.get(end).amount;
            }
            double given = Math.min(total, available(host, resource, claims.get(start).floor));
            if (given > 0) {
                take(host, resource, given);
                for (Claim claim : claims.subList(start, end)) {
                    got[claim.sink] += claim.amount * (given / total);
                }
            }
        }
    }

    /** Empties sources into their hosts, in equal parts. */
    final <Q extends Quantity<Q>> void vent(Roster roster, Resource<Q> resource, Duration dt) {
        for (Source<Q> source : roster.sources(resource)) {
            double amount = Entity.isStore(source) ? 0 : Books.offer(source, dt);
            if (amount > 0) {
                List<Entity> hosts = hosts(source.entity());
                if (!hosts.isEmpty() || spill(amount)) {
                    books.withdraw(source, amount);
                }
                for (Entity host : hosts) {
                    put(host, resource, amount / hosts.size());
                }
            }
        }
    }
}
