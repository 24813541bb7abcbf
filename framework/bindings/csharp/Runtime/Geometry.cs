using Navkiln.Native;

namespace Navkiln
{
    /// <summary>An area type, with one set of tags.</summary>
    public sealed class Area
    {
        internal unsafe Area(CArea area)
        {
            Name = Call.Read(area.Name);
            Tags = Call.Read(area.Tags, area.TagCount);
        }

        public string Name { get; }
        public string[] Tags { get; }
    }

    public enum LineKind { Wall, Portal, Link }

    public struct Line
    {
        public Vec3 From, To;
        public LineKind Kind;
        public Area Area;
    }

    public struct Link
    {
        public Vec3 From, To;
        public string Name;
        public Area Area;
        public bool BothWays;
    }

    /// <summary>A copy of one version of a world.</summary>
    public sealed class Geometry
    {
        internal unsafe Geometry(CGeometry all)
        {
            Version = all.Version;
            Areas = Call.Each(all.AreaCount, i => new Area(all.Areas[i]));
            Vertices = Call.Each(all.VertexCount, i => all.Vertices[i]);
            Corners = Call.Each(all.CornerCount, i => all.Corners[i]);
            Polygons = Call.Each(all.PolygonCount, i => all.Polygons[i]);
            Points = Call.Each(all.PointCount, i => all.Points[i]);
            Triangles = Call.Each(Call.Size(3 * Call.Count(all.TriangleCount)), i => (int)all.Triangles[i]);
            Attributes = Call.Read(all.Attributes, all.AttributeCount);
            Lines = Call.Each(all.LineCount, i => LineOf(all.Lines[i]));
            Links = Call.Each(all.LinkCount, i => LinkOf(all.Links[i]));
        }

        public ulong Version { get; }
        public Area[] Areas { get; }
        public Vec3[] Vertices { get; }
        public Corner[] Corners { get; }
        public Polygon[] Polygons { get; }

        /// <summary>Of the detail, which follows the ground's height.</summary>
        public Vec3[] Points { get; }

        /// <summary>Three of the points for each.</summary>
        public int[] Triangles { get; }

        /// <summary>Each wall, portal and link once.</summary>
        public Line[] Lines { get; }

        public Link[] Links { get; }
        public string[] Attributes { get; }

        Line LineOf(CLine line) =>
            new Line { From = line.From, To = line.To, Kind = (LineKind)line.Kind, Area = Areas[line.Area] };

        unsafe Link LinkOf(CLink link) => new Link
        {
            From = link.From,
            To = link.To,
            Name = Call.Read(link.Name),
            Area = Areas[link.Area],
            BothWays = link.BothWays != 0,
        };
    }
}
