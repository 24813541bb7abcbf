using System;
using System.Collections.Generic;
using Navkiln.Native;

namespace Navkiln
{
    public enum PathStatus { Ok, Partial, Unreachable, OffMesh, OverBudget }

    /// <summary>It leads from the path's point of that number to the next.</summary>
    public struct PathLink
    {
        public string Name, Area;
        public int Point;
    }

    /// <summary>A query can fill one again. It belongs to one thread at a time.</summary>
    public sealed unsafe class NavPath : NativeObject
    {
        internal readonly PathHandle Handle;
        readonly List<Vec3> points = new List<Vec3>();
        readonly List<PathLink> links = new List<PathLink>();
        CPathInfo info;

        public NavPath() { Call.Check(C.navkiln_path_new(out Handle)); }

        internal override Handle Owned => Handle;

        public PathStatus Status { get; private set; } = PathStatus.OffMesh;

        /// <summary>Whether there are points to follow.</summary>
        public bool Found => Status <= PathStatus.Partial;

        public IReadOnlyList<Vec3> Points => points;
        public IReadOnlyList<PathLink> Links => links;
        public double Length => info.Length;
        public double Cost => info.Cost;
        public ulong Expanded => info.Expanded;

        /// <summary>Which of several goals it leads to.</summary>
        public int Goal => Call.Count(info.Goal);

        /// <summary>How far the start moved to the surface. Infinity if it is off the mesh.</summary>
        public double StartSnapped => Snapped(0);

        public double GoalSnapped => Snapped(1);

        double Snapped(int end)
        {
            double* both = stackalloc double[2];
            Call.Check(C.navkiln_path_ends(Handle, null, both));
            return both[end];
        }

        internal NavPath Filled(int status)
        {
            Status = Call.Check(status);
            using (new Loan(Handle)) Copy();
            return this;
        }

        void Copy()
        {
            Call.Check(C.navkiln_path_info(Handle, out info));
            points.Clear();
            for (int i = 0; i < Call.Count(info.PointCount); i++) points.Add(info.Points[i]);
            links.Clear();
            for (int i = 0; i < Call.Count(info.LinkCount); i++)
            {
                byte* name, area;
                UIntPtr point;
                Call.Check(C.navkiln_path_link(Handle, Call.Size(i), out name, out area, out point));
                links.Add(new PathLink { Name = Call.Read(name), Area = Call.Read(area), Point = Call.Count(point) });
            }
        }
    }

    /// <summary>A path query that runs in slices, on the version at which it began.</summary>
    public sealed class PathSearch : NativeObject
    {
        readonly SearchHandle handle;

        internal PathSearch(SearchHandle handle) { this.handle = handle; }

        internal override Handle Owned => handle;

        /// <summary>Expands no more than that many nodes, and tells whether it has finished.</summary>
        public bool Advance(ulong nodes)
        {
            int finished;
            Call.Check(C.navkiln_search_advance(handle, nodes, out finished));
            return finished != 0;
        }

        /// <summary>Until it has finished, that is partial, and leads to the most promising point.</summary>
        public NavPath Path(NavPath into = null)
        {
            into = into ?? new NavPath();
            return into.Filled(C.navkiln_search_path(handle, into.Handle));
        }
    }
}
