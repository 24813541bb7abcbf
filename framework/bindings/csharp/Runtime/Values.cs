// Values that have the layout of the structs in navkiln.h. Points are in the level's frame.
using System;
using System.Globalization;

namespace Navkiln
{
    public partial struct Vec3
    {
        public double X, Y, Z;

        public Vec3(double x, double y, double z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public override string ToString() => string.Format(CultureInfo.InvariantCulture, "({0}, {1}, {2})", X, Y, Z);
    }

    /// <summary>A point on the surface. A query that starts there stays on its storey and its side of a wall.</summary>
    public struct Place
    {
        public Vec3 Position;
        public uint Polygon, Island;
        public ulong Version;
    }

    public struct Wall
    {
        public Vec3 Point;
        /// <summary>Level, and towards the walkable side.</summary>
        public Vec3 Normal;
        public double Distance;
    }

    public struct Tile
    {
        public long X, Z;
    }

    /// <summary>A streamed world keeps the tiles within the radius of the point ready.</summary>
    public struct Anchor
    {
        public Vec3 Point;
        public double Radius;

        public Anchor(Vec3 point, double radius)
        {
            Point = point;
            Radius = radius;
        }
    }

    /// <summary>In bytes, but for the tiles.</summary>
    public struct StreamUsage
    {
        public ulong Budget, Held, MostHeld, Anchored, TilesRead;
    }

    public struct Summary
    {
        public ulong Polygons, Vertices, DetailTriangles, Links, Islands, Hash;
        public double Area;
        public Vec3 Low, High;
    }

    /// <summary>Its numbers count in the arrays of a <see cref="Geometry"/>, but for its id and island.</summary>
    public struct Polygon
    {
        public uint Id, Island, Area, FirstCorner, CornerCount, FirstTriangle, TriangleCount;
    }

    public struct Corner
    {
        public uint Vertex, Neighbour;

        /// <summary>Whether the edge to the next corner has no neighbour.</summary>
        public bool IsWall => Neighbour == UInt32.MaxValue;
    }
}
