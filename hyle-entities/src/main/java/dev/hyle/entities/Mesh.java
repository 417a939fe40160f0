package dev.hyle.entities;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The connections of one resource, as they fall into separate networks. An edit only marks the network that it touches,
 * and that one is built again when it is next needed.
 *
 * @param <P> the part of a system that is kept with each network
 */
final class Mesh<P> {
    /** Where an entity is, for as long as its network stands. */
    static final class Place<P> {
        private final Site<P> site;
        private final Entity entity;

        /** While its network is built, this is its turn in the search. */
        private int vertex;

        /** The entity's place in another mesh. */
        private @Nullable Place<?> next;

        private Place(Site<P> site, Entity entity) {
            this.site = site;
            this.entity = entity;
        }

        Network network() {
            return Objects.requireNonNull(site.network);
        }

        P part() {
            return Objects.requireNonNull(site.part);
        }

        int vertex() {
            return vertex;
        }
    }

    private static final class Site<P> {
        @Nullable
        Network network;

        @Nullable
        P part;

        boolean outdated;

        final Mesh<P> mesh;

        Site(Mesh<P> mesh) {
            this.mesh = mesh;
        }
    }

    private final World world;
    private final Resource<?> resource;
    private final Predicate<Link<?>> joins;
    private final Predicate<Entity> matters;
    private final Function<Network, P> partMaker;

    /** By the name of the first entity. */
    private final SortedMap<String, P> byName = new TreeMap<>();

    private @Nullable List<P> parts;

    /** The entities whose places are to be found again. */
    private final Backlog unplaced;

    private final Prefetch prefetch = new Prefetch();
    private boolean inUse;

    /** Connections that have come to carry nothing, but still show what they carried in the last tick. */
    private final List<Connection<?>> idle = new ArrayList<>();

    /**
     * @param joins which of the resource's links count
     * @param matters which entities make a network even when nothing joins them
     */
    Mesh(
            World world,
            Resource<?> resource,
            Predicate<Link<?>> joins,
            Predicate<Entity> matters,
            Function<Network, P> partMaker) {
        this.world = world;
        this.resource = resource;
        this.joins = joins;
        this.matters = matters;
        this.partMaker = partMaker;
        unplaced = new Backlog(world.entities);
    }

    /** An entity's place, which may be outdated. Each keeps its own: a table would cost a cache miss for every look. */
    @SuppressWarnings("unchecked") // The mesh has been matched.
    private @Nullable Place<P> find(Entity entity) {
        Place<?> place = entity.world == world ? entity.places : null;
        while (place != null && place.site.mesh != this) {
            place = place.next;
        }
        return (Place<P>) place;
    }

    private static void drop(Place<?> place) {
        Place<?> before = Objects.requireNonNull(place.entity.places);
        if (before == place) {
            place.entity.places = place.next;
            return;
        }
        while (before.next != place) {
            before = Objects.requireNonNull(before.next);
        }
        before.next = place.next;
    }

    /** Outdates an entity's network. */
    void touch(Entity entity) {
        Place<P> place = find(entity);
        if (place == null) {
            unplaced.add(entity);
        } else if (!place.site.outdated) {
            place.site.outdated = true;
            unplaced.addAll(place.network().entities);
            byName.remove(place.network().entities.get(0).name());
            parts = null;
        }
    }

    boolean isInUse() {
        return inUse;
    }

    /** The part of an entity's network, if that has connections and is up to date. Asking builds nothing. */
    @Nullable
    P standingPart(Entity entity) {
        Place<P> place = find(entity);
        return place == null
                        || place.site.outdated
                        || place.network().connections.isEmpty()
                ? null
                : place.part();
    }

    @Nullable
    Place<P> place(Entity entity) {
        refresh();
        return find(entity);
    }

    /** The parts of all networks, in the order of their first entities. */
    List<P> parts() {
        refresh();
        if (parts == null) {
            parts = List.copyOf(byName.values());
        }
        return parts;
    }

    /** Starts a tick, in which the connections that are in no network carry nothing. */
    void silenceIdle() {
        refresh();
        for (Connection<?> connection : idle) {
            if (!isLive(connection)) {
                connection.silence(resource);
            }
        }
        idle.clear();
    }

    private void refresh() {
        inUse = true;
        // Building a network may outdate another that it has come to touch.
        while (!unplaced.isEmpty()) {
            unplaced.take().forEach(this::settle);
        }
    }

    private void settle(Entity entity) {
        Place<P> place = find(entity);
        if (place == null || place.site.outdated) {
            if (entity.world == world && (hasLiveConnection(entity) || matters.test(entity))) {
                build(entity);
            } else if (place != null) {
                drop(place);
            }
        }
    }

    private boolean carries(Link<?> link) {
        boolean ours = link.resource().equals(resource) || (link.air != null && resource.kind == Resource.Kind.AIR);
        return ours && joins.test(link);
    }

    private boolean isLive(Connection<?> connection) {
        return connection.open
                && carries(connection.link())
                && connection.from().hasEnabledNode(resource)
                && connection.to().hasEnabledNode(resource);
    }

    private boolean hasLiveConnection(Entity entity) {
        for (Connection<?> connection : entity.connections.inAnyOrder()) {
            if (isLive(connection)) {
                return true;
            }
            setAside(connection);
        }
        return false;
    }

    private void setAside(Connection<?> connection) {
        if (carries(connection.link())) {
            idle.add(connection);
        }
    }

    /** Whether an entity has its node. That of one which is already in the network need not be looked for again. */
    private boolean canJoin(Entity entity, Site<P> site) {
        Place<P> place = find(entity);
        return (place != null && place.site == site) || entity.hasEnabledNode(resource);
    }

    private void build(Entity start) {
        Site<P> site = new Site<>(this);
        List<Place<P>> members = new ArrayList<>();
        enlist(start, site, members);
        Finds finds = new Finds();
        boolean hasNode = start.hasEnabledNode(resource);
        for (int i = 0, ahead = 0; i < members.size(); i++) {
            if (i == ahead) {
                ahead = prefetch.neighborhoods(members, i, place -> place.entity);
            }
            Place<P> member = members.get(i);
            for (Connection<?> connection : member.entity.connections.inAnyOrder()) {
                Entity across = connection.across(member.entity);
                if (hasNode && connection.open && carries(connection.link()) && canJoin(across, site)) {
                    Place<P> other = enlist(across, site, members);
                    if (connection.from() == member.entity) {
                        finds.add(connection, i, other.vertex);
                    }
                } else {
                    setAside(connection);
                }
            }
        }
        site.network = number(members, finds);
        site.part = partMaker.apply(site.network);
        byName.put(site.network.entities.get(0).name(), site.part);
        parts = null;
        world.effort.entitiesJoined += members.size();
    }

    private Place<P> enlist(Entity entity, Site<P> site, List<Place<P>> members) {
        Place<P> place = find(entity);
        if (place == null || place.site != site) {
            if (place != null) {
                touch(entity);
                drop(place);
            }
            place = new Place<>(site, entity);
            place.vertex = members.size();
            place.next = entity.places;
            entity.places = place;
            members.add(place);
        }
        return place;
    }

    private Network number(List<Place<P>> members, Finds finds) {
        List<Entity> entities = new ArrayList<>(members.size());
        int[] vertices = new int[members.size()];
        inNameOrder(members, member -> {
            vertices[member.vertex] = entities.size();
            member.vertex = entities.size();
            entities.add(member.entity);
        });
        return finds.network(entities, vertices);
    }

    /** Visits a network's members. For a good part of the world, it is quicker to pick them from its list than to sort. */
    private void inNameOrder(List<Place<P>> members, Consumer<Place<P>> visitor) {
        if (members.size() < world.entities.size() / 4) {
            members.sort((a, b) -> Entity.BY_NAME.compare(a.entity, b.entity));
            members.forEach(visitor);
            return;
        }
        Site<P> site = members.get(0).site;
        for (Entity entity : world.entities()) {
            Place<P> place = find(entity);
            if (place != null && place.site == site) {
                visitor.accept(place);
            }
        }
    }
}
