// The structs of navkiln.h that users do not see. The library fills many of their fields.
#pragma warning disable 649
using System;

namespace Navkiln.Native
{
    internal unsafe struct CCost
    {
        public byte* Area;
        public double Cost;
    }

    internal unsafe struct COptions
    {
        public uint Flags;
        public uint Island;
        public double SnapAcross, SnapHeight;
        public ulong Budget;
        public byte* Planner;
        public CCost* Costs;
        public UIntPtr CostCount;
    }

    internal unsafe struct CFullOptions
    {
        public COptions Basic;
        public byte** Avoid;
        public UIntPtr AvoidCount;
        public byte** Require;
        public UIntPtr RequireCount;
        public Place* Start;
        public Place* Goal;
        public double* Snapped;
    }

    internal unsafe struct CStride
    {
        public Place End;
        public Wall Wall;
        public int Hit;
    }

    internal unsafe struct CPathInfo
    {
        public double Length, GroundLength, Cost;
        public ulong Expanded, Version;
        public UIntPtr PointCount, LinkCount, Goal;
        public Vec3* Points;
    }

    internal unsafe struct CAgentOptions
    {
        public uint Flags;
        public int Priority;
        public uint Layers;
        public uint Avoids;
        public double Radius, Speed, Acceleration;
        public double ArrivalDistance;
        public double StoppingDistance;
        public byte* Mesh;
        public CCost* Costs;
        public UIntPtr CostCount;
        public byte** Avoid;
        public UIntPtr AvoidCount;
        public byte** Require;
        public UIntPtr RequireCount;
    }

    internal unsafe struct CAgentState
    {
        public Place Place;
        public Vec3 Velocity;
        public Vec3 Preferred;
        public Vec3 Destination;
        public double Radius;
        public double Remaining;
        public uint Id;
        public int Status, HasDestination, Paused;
        public int Stuck;
    }

    internal unsafe struct CEvent
    {
        public uint Agent;
        public int Kind;
        public Vec3 From, To;
        public byte* Link;
        public byte* Area;
        public byte** Tags;
        public UIntPtr TagCount;
        public long UserId;
    }

    internal unsafe struct CCrowdInfo
    {
        public double Rate;
        public double Time;
        public UIntPtr AgentCount;
    }

    internal unsafe struct CSource
    {
        public IntPtr User;
        public IntPtr Read;
        public IntPtr Close;
        public ulong Size;
    }

    internal unsafe struct CLevel
    {
        public Vec3* Vertices;
        public UIntPtr VertexCount;
        public uint* Indices;
        public UIntPtr TriangleCount;
        public byte* Areas;
        public byte** AreaNames;
        public UIntPtr AreaCount;
    }

    internal unsafe struct CBakeOptions
    {
        public uint Flags;
        public int Threads;
        public IntPtr Progress;
        public IntPtr User;
        public IntPtr Cancel;
        public IntPtr Reuse;
    }

    internal unsafe struct CMeshesInfo
    {
        public byte** Agents;
        public UIntPtr AgentCount;
        public byte* Config;
        public double TileSide;
    }

    internal unsafe struct CWorldInfo
    {
        public byte* Agent;
        public double Radius, Height, Climb, Slope;
        public int ZIsUp, IsStreamed, TakesGeometry;
    }

    internal unsafe struct CArea
    {
        public byte* Name;
        public byte** Tags;
        public UIntPtr TagCount;
    }

    internal unsafe struct CLink
    {
        public Vec3 From, To;
        public byte* Name;
        public uint Area;
        public int BothWays;
    }

    internal unsafe struct CLine
    {
        public Vec3 From, To;
        public int Kind;
        public uint Area;
    }

    internal unsafe struct CGeometry
    {
        public ulong Version;
        public Vec3* Vertices;
        public UIntPtr VertexCount;
        public Corner* Corners;
        public UIntPtr CornerCount;
        public Polygon* Polygons;
        public UIntPtr PolygonCount;
        public Vec3* Points;
        public UIntPtr PointCount;
        public uint* Triangles;
        public UIntPtr TriangleCount;
        public CLink* Links;
        public UIntPtr LinkCount;
        public CLine* Lines;
        public UIntPtr LineCount;
        public CArea* Areas;
        public UIntPtr AreaCount;
        public byte** Attributes;
        public UIntPtr AttributeCount;
    }
}
