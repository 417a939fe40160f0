package dev.hyle.entities;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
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
        private Site<P> site;
        private final Entity entity;

        /** While networks are built, this is its number in the {@link Survey}. */
        private int vertex;

        private boolean hasNode;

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

    /** Builds the networks of the entities that have been touched. No live connection leads out of those. */
    private void refresh() {
        inUse = true;
        if (unplaced.isEmpty()) {
            return;
        }
        Survey survey = new Survey();
        Site<P> unbuilt = new Site<>(this);
        List<Place<P>> places = new ArrayList<>();
        List<Connection<?>> found = new ArrayList<>();
        for (Entity entity : unplaced.take()) {
            Place<P> place = find(entity);
            if (entity.world != world || (place != null && !place.site.outdated)) {
                continue;
            }
            entity.connections.addOutgoing(entity, found);
            boolean hasNode = entity.connections.bound() > 0 && entity.hasEnabledNode(resource);
            if (hasNode || matters.test(entity)) {
                place = place == null ? newPlace(entity, unbuilt) : place;
                place.site = unbuilt;
                place.hasNode = hasNode;
                place.vertex = survey.add(entity);
                places.add(place);
            } else if (place != null) {
                drop(place);
            }
        }
        for (int i = 0; i < found.size(); i++) {
            prefetch.at(found, i);
            admit(found.get(i), survey);
        }
        List<@Nullable Site<P>> sites = new ArrayList<>();
        survey.networks().forEach(network -> sites.add(build(network)));
        for (Place<P> place : places) {
            Site<P> site = sites.get(survey.network(place.vertex));
            if (site == null) {
                drop(place);
            } else {
                place.site = site;
                place.vertex = survey.vertex(place.vertex);
            }
        }
    }

    private Place<P> newPlace(Entity entity, Site<P> site) {
        Place<P> place = new Place<>(site, entity);
        place.next = entity.places;
        entity.places = place;
        return place;
    }

    /** Hands a connection of this mesh to the survey if it is live, and else sets it aside. */
    private void admit(Connection<?> connection, Survey survey) {
        if (carries(connection.link())) {
            Place<P> from = find(connection.from());
            Place<P> to = find(connection.to());
            if (connection.open && from != null && to != null && from.hasNode && to.hasNode) {
                survey.join(connection, from.vertex, to.vertex);
            } else {
                idle.add(connection);
            }
        }
    }

    /** The site of a network, unless that is an entity alone which does not matter. */
    private @Nullable Site<P> build(Network network) {
        Entity first = network.entities.get(0);
        if (network.connections.isEmpty() && !matters.test(first)) {
            return null;
        }
        Site<P> site = new Site<>(this);
        site.network = network;
        site.part = partMaker.apply(network);
        byName.put(first.name(), site.part);
        parts = null;
        world.effort.entitiesJoined += network.entities.size();
        return site;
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
}
