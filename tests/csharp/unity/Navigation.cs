// Stand-ins for what configs/unity/NavkilnExport.cs uses of the editor and of Unity's own navigation.
// They only let it compile.
using System;
using System.Collections.Generic;
using UnityEngine;

namespace UnityEngine.AI
{
    public struct NavMeshBuildSettings
    {
        public int agentTypeID;
        public float agentRadius, agentHeight, agentClimb, agentSlope;
    }

    public struct NavMeshTriangulation
    {
        public Vector3[] vertices;
        public int[] indices, areas;
    }

    public static class NavMesh
    {
        public static int GetSettingsCount() => 0;
        public static NavMeshBuildSettings GetSettingsByIndex(int index) => new NavMeshBuildSettings();
        public static string GetSettingsNameFromID(int id) => "";
        public static NavMeshTriangulation CalculateTriangulation() => new NavMeshTriangulation();
        public static string[] GetAreaNames() => null;
        public static int GetAreaFromName(string name) => 0;
        public static float GetAreaCost(int area) => 1;
    }
}

namespace Unity.AI.Navigation
{
    public class NavMeshSurface : MonoBehaviour
    {
        public static List<NavMeshSurface> activeSurfaces;
        public int agentTypeID;

        public void AddData() { }
        public void RemoveData() { }
    }

    public class NavMeshLink : MonoBehaviour
    {
        public int agentTypeID, area;
        public Vector3 startPoint, endPoint;
        public Transform startTransform, endTransform;
        public float costModifier;
        public bool bidirectional;
    }
}

namespace UnityEditor
{
    public class MenuItem : Attribute
    {
        public MenuItem(string path) { }
    }

    public static class EditorUtility
    {
        public static string SaveFolderPanel(string title, string folder, string name) => "";
    }

    public static class GameObjectUtility
    {
        public static string[] GetNavMeshAreaNames() => null;
    }

    public class SerializedProperty
    {
        public bool boolValue;
    }

    public class SerializedObject
    {
        public SerializedObject(UnityEngine.Object target) { }

        public SerializedProperty FindProperty(string path) => null;
    }
}
