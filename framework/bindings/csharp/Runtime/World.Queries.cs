using System;
using Navkiln.Native;

namespace Navkiln
{
    /// <summary>How far a walk along the surface got.</summary>
    public struct Stride
    {
        public Place End;
        /// <summary>The last that it met. Null if it arrived.</summary>
        public Wall? Wall;
    }

    // A query gives null for a point that is off the mesh.
    public sealed unsafe partial class World
    {
        public NavPath FindPath(Vec3 from, Vec3 to, QueryOptions options = null, NavPath into = null)
        {
            into = into ?? new NavPath();
            using (var query = new Query(options))
                return into.Filled(C.navkiln_find_path(Handle, from, to, query.Options, into.Handle));
        }

        /// <summary>The cheapest of the paths to these goals.</summary>
        public NavPath FindPathToNearest(Vec3 from, Vec3[] goals, QueryOptions options = null, NavPath into = null)
        {
            into = into ?? new NavPath();
            using (var query = new Query(options))
                fixed (Vec3* all = goals)
                    return into.Filled(C.navkiln_find_path_to_nearest(Handle, from, all, Call.Size(goals.Length),
                        query.Options, into.Handle));
        }

        /// <summary>A path for each start and goal, on that many threads; 0 uses every core.</summary>
        public NavPath[] FindPaths(Vec3[] starts, Vec3[] goals, QueryOptions options = null, int threads = 0)
        {
            if (starts.Length != goals.Length)
                throw new ArgumentException($"there are {starts.Length} starts, but {goals.Length} goals");
            NavPath[] paths = Array.ConvertAll(starts, start => new NavPath());
            using (var call = new Call())
            using (var query = new Query(options))
                fixed (Vec3* from = starts, to = goals)
                    Call.Check(C.navkiln_find_paths(Handle, from, to, Call.Size(paths.Length), query.Options, threads,
                        Array.ConvertAll(paths, path => call.Borrow(path.Handle))));
            return Array.ConvertAll(paths, path => path.Filled(C.navkiln_path_status(path.Handle)));
        }

        public PathSearch BeginPath(Vec3 from, Vec3 to, QueryOptions options = null)
        {
            SearchHandle search;
            using (var query = new Query(options))
                Call.Check(C.navkiln_search_begin(Handle, from, to, query.Options, out search));
            return new PathSearch(search);
        }

        /// <summary>Whether a path can still be followed from that point of it.</summary>
        public bool CheckPath(NavPath path, int firstPoint = 0, QueryOptions options = null)
        {
            using (var query = new Query(options))
                return Call.Found(C.navkiln_check_path(Handle, path.Handle, Call.Size(firstPoint), query.Options));
        }

        public bool Reachable(Vec3 from, Vec3 to, QueryOptions options = null)
        {
            using (var query = new Query(options)) return Call.Found(C.navkiln_reachable(Handle, from, to, query.Options));
        }

        public Place? Nearest(Vec3 point, QueryOptions options = null)
        {
            Place place;
            using (var query = new Query(options))
                return Answer(C.navkiln_nearest(Handle, point, query.Options, out place), place);
        }

        /// <summary>Of the nearest surface straight above or below the point.</summary>
        public double? Height(Vec3 point, QueryOptions options = null)
        {
            double height;
            using (var query = new Query(options))
                return Answer(C.navkiln_height(Handle, point, query.Options, out height), height);
        }

        /// <summary>Walks straight towards a point, and stops at a wall.</summary>
        public Stride? Raycast(Vec3 from, Vec3 to, QueryOptions options = null)
        {
            CStride stride;
            using (var query = new Query(options))
                return Answer(C.navkiln_raycast(Handle, from, to, query.Options, out stride), StrideOf(stride));
        }

        /// <summary>The same, but it slides along walls for as long as that brings it closer.</summary>
        public Stride? Move(Vec3 from, Vec3 to, QueryOptions options = null)
        {
            CStride stride;
            using (var query = new Query(options))
                return Answer(C.navkiln_move(Handle, from, to, query.Options, out stride), StrideOf(stride));
        }

        public Wall? NearestWall(Vec3 point, double radius = double.PositiveInfinity, QueryOptions options = null)
        {
            Wall wall;
            using (var query = new Query(options))
                return Answer(C.navkiln_nearest_wall(Handle, point, radius, query.Options, out wall), wall);
        }

        /// <summary>Uniform over the ground, and the same for the same seed. None if no ground qualifies.</summary>
        public Place[] RandomPoints(int count, ulong seed, Vec3? centre = null, double radius = double.PositiveInfinity,
            QueryOptions options = null)
        {
            var places = new Place[count];
            Vec3 middle = centre ?? new Vec3();
            using (var query = new Query(options))
                fixed (Place* all = places)
                    return Call.Found(C.navkiln_random_points(Handle, seed, centre != null ? &middle : null, radius,
                        query.Options, all, Call.Size(count))) ? places : new Place[0];
        }

        public Area AreaAt(Place place)
        {
            CArea area;
            return Call.Found(C.navkiln_area(Handle, &place, out area)) ? new Area(area) : null;
        }

        /// <summary>What a pass has written of the ground, such as "cover".</summary>
        public double? Attribute(string name, Place place)
        {
            double value;
            return Answer(C.navkiln_attribute(Handle, Call.Whole(name), &place, out value), value);
        }

        static T? Answer<T>(int status, T answer) where T : struct => Call.Found(status) ? answer : (T?)null;

        static Stride StrideOf(CStride stride) =>
            new Stride { End = stride.End, Wall = stride.Hit != 0 ? stride.Wall : (Wall?)null };
    }
}
