<?xml version="1.0" encoding="UTF-8"?>
<!-- Compiles the Go part into ${native}. Where it cannot, it leaves the reason there, for `oarlock doctor`. -->
<project default="build">
  <target name="build" depends="find,probe,compile,explain"/>

  <target name="find">
    <property environment="env"/>
    <condition property="lacking" value="Go on the PATH">
      <not>
        <or>
          <available file="go" type="file" filepath="${env.PATH}"/>
          <available file="go.exe" type="file" filepath="${env.Path}"/>
        </or>
      </not>
    </condition>
  </target>

  <target name="probe" unless="lacking">
    <!-- cgo is off where Go finds no C compiler. -->
    <exec executable="go" outputproperty="go.env" errorproperty="go.error">
      <arg line="env CGO_ENABLED GOOS GOARCH"/>
    </exec>
    <!-- This fails if Go is older than go.mod asks, and may not fetch a newer one. -->
    <exec executable="go" dir="src/main/go" resultproperty="go.status" outputproperty="go.module">
      <arg line="list -m"/>
    </exec>
    <condition property="lacking" value="a Go that is recent enough">
      <not><equals arg1="${go.status}" arg2="0"/></not>
    </condition>
    <condition property="lacking" value="a C compiler for cgo">
      <matches string="${go.env}" pattern="^0\s"/>
    </condition>
  </target>

  <target name="compile" unless="lacking">
    <mkdir dir="${native}"/>
    <delete file="${native}/absent.txt"/>
    <!-- Both are position-independent, so they share their compiled packages. -->
    <exec executable="go" dir="src/main/go" failonerror="true">
      <arg line="build -trimpath -buildvcs=false -buildmode=pie '-ldflags=-s -w' -o"/>
      <arg file="${native}/oarlock-master"/>
      <arg value="./cmd/master"/>
    </exec>
    <exec executable="go" dir="src/main/go" failonerror="true">
      <arg line="build -trimpath -buildvcs=false -buildmode=c-shared '-ldflags=-s -w' -o"/>
      <arg file="${native}/liboarlock-master"/>
      <arg value="./cmd/library"/>
    </exec>
    <concat destfile="${native}/platform.txt">${go.env}<filterchain>
        <tokenfilter>
          <filetokenizer/>
          <replaceregex pattern="^1\s+(\S+)\s+(\S+).*" replace="\1/\2" flags="s"/>
        </tokenfilter>
      </filterchain>
    </concat>
  </target>

  <target name="explain" if="lacking">
    <delete dir="${native}"/>
    <echo level="info" message="Building without the Go master, for want of ${lacking}"/>
    <echo file="${native}/absent.txt" message="it was built without ${lacking}; install Go 1.26 or later and a C compiler, and build again"/>
  </target>
</project>
